// Sumatra 20: a synchronized method, which Sumatra rejected, runs here: as a callee and as the kernel itself.
// expect: launches = 4
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

public class SynchronizedMethod implements IntConsumer {
    static long shared;
    long own;

    static synchronized void add(int amount) { shared += amount; }

    @Override
    public synchronized void accept(int i) { own += i; }

    public static void main(String[] args) {
        SynchronizedMethod counter = new SynchronizedMethod();
        IntStream.range(0, 300).parallel().forEach(i -> add(2 * i));
        IntStream.range(0, 300).parallel().forEach(SynchronizedMethod::add);
        IntStream.range(0, 300).parallel().forEach(counter);
        IntStream.range(0, 300).parallel().forEach(counter::accept);
        System.out.println(shared + " " + counter.own);
    }
}
