// A spin lock and a compare-and-set loop finish, although lanes run in lockstep.
// deopt: any None
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

public class SpinLock {
    static long guarded;

    public static void main(String[] args) {
        AtomicBoolean lock = new AtomicBoolean();
        IntStream.range(0, 300).parallel().forEach(i -> {
            while (!lock.compareAndSet(false, true)) {}
            guarded += i;
            lock.set(false);
        });
        AtomicLong squares = new AtomicLong();
        IntStream.range(0, 300).parallel().forEach(i -> {
            long old;
            do {
                old = squares.get();
            } while (!squares.compareAndSet(old, old + i * i));
        });
        System.out.println(guarded + " " + squares);
    }
}
