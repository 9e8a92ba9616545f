import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

public class Safepoints {
    public static void main(String[] args) {
        int[] garbage = new int[1000];
        int[] total = new int[1];
        AtomicInteger lock = new AtomicInteger();
        garbage = null;

        IntStream.range(0, 8).parallel().forEach(i -> {
            while (!lock.compareAndSet(0, 1)) {
                // wait for the lock
            }
            total[0] += i;
            lock.set(0);
            if (i == 0) System.gc();
        });
        System.out.println(total[0]);
    }
}

/* Lesson 10: Safepoints, and the collector rewriting a record
Options: --warmup 0
Work-item: 5

One work-item gets this lock. The others loop, waiting for it, and since a wavefront moves in lockstep, the winner waits for
them. Left alone, they would loop for ever.

So the loop checks a flag on every turn. This is a safepoint. When the CPU raises the flag, the waiting
work-items deoptimize. Nothing is wrong with them, so their reason is None. The winner gets on, until it needs
the interpreter for `System.gc()`.

Their records now wait in the buffer while the CPU resumes them one by one. Work-item 0 starts the garbage
collector, which moves objects. The waiting records still hold the old addresses, so the collector has to
rewrite them.

Question: A record is only bytes. How does the collector tell an address from a `long` that looks like one?

Answer: From the debug info: the Locations at the record's pc say which registers hold an oop, a
reference. The collector rewrites those, and no others.

Try: Remove `System.gc()`. The step in which the record changes goes away.
*/
