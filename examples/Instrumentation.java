import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

public class Instrumentation {
    static final AtomicInteger STORES = new AtomicInteger();
    static final int[] COUNTS = new int[30];

    static void afterStore(Object array, int index) {
        STORES.incrementAndGet();
        try {
            COUNTS[index]++;
        } catch (ArrayIndexOutOfBoundsException e) {
            // Only the first 30 elements have a count of their own.
        }
    }

    public static void main(String[] args) {
        int[] marks = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            marks[i] = 1;
            if (i == 40) marks[i + 1] = 1;
        });
        System.out.println(IntStream.of(marks).sum() + " marked");
    }
}

/* Lesson 13: Inserted calls need a real bci
Options: --instrument Instrumentation

No line of the kernel calls `afterStore`. To count stores, the compiler inserts a call of that hook after each, and inlines it.

Work-item 30 deoptimizes inside the hook. The store is done and the hook is half done, so the interpreter must
repeat neither. No bci of the kernel can say that. So the store has become a call of a hidden wrapper,
`intStore$hooked`, in which the hook's call has a bci of its own. It is the middle one of the three frames.

Question: Why not give the inserted call the store's own frame state, with bci 0?

Answer: HotSpot links a call by decoding the bytecode at its bci as an invoke. At bci 0 stands `aload_0`, so the
LinkResolver reads a method from garbage and crashes. Our verifier rejects such a call: `deoptscope show ir` tries
it, right after the graph with the wrapper.

Try: In Options, instrument with `heatmap`. The Heat map tab draws the stores, and shows the data race on element 41.
*/
