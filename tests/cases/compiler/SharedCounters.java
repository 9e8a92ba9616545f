import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.stream.IntStream;

// Atomics and volatile fields run on the device. A spin lock ends through safepoint polls.
// has: poll
public class SharedCounters {
    static volatile boolean seen;
    static volatile double last;
    static int guarded;

    public static void main(String[] args) {
        AtomicInteger lock = new AtomicInteger();
        AtomicLong sum = new AtomicLong(), most = new AtomicLong();
        AtomicLongArray bins = new AtomicLongArray(4);
        AtomicReference<int[]> best = new AtomicReference<>(new int[] {-1});
        IntStream.range(0, 100).parallel().forEach(i -> {
            sum.addAndGet(1L << i % 40);
            most.accumulateAndGet(i * 37 % 101, Math::max);
            bins.incrementAndGet(i % 4);
            for (int[] old = best.get(); old[0] < i && !best.compareAndSet(old, new int[] {i}); old = best.get()) {}
            seen = true;
            last = 2.5;
            while (lock.getAndSet(1) != 0) {}
            guarded += i;
            lock.set(0);
        });
        System.out.println(sum + " " + most + " " + bins + " " + best.get()[0] + " " + seen + " " + last + " " + guarded);
    }
}
