import java.util.stream.IntStream;

public class BoundsCheck {
    public static void main(String[] args) {
        int[] table = new int[64];
        int[] index = IntStream.range(0, 64).toArray();
        index[37] = 64; // one past the end of table

        IntStream.range(0, 64).parallel().forEach(i -> {
            int j = index[i];
            try {
                table[j] = 1;
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(i + ": " + e.getMessage());
            }
        });
        System.out.println("done");
    }
}

/* Lesson 1: A bounds check fails

The body of this parallel loop runs on a simulated GPU, once for each `i` from 0 to 63. Each of those
runs is a work-item. Work-item 37 is about to write past the end of an array.

Java must throw an exception, but GPU code cannot. So the compiled code only has a guard: a quick check
that all is well. When a guard fails, the work-item copies its registers to memory and stops.

The slow interpreter can do everything, but keeps its variables in a frame. So the CPU turns those raw bytes
into a frame, and the interpreter carries on from the same spot. That is a deoptimization, or deopt.

Press Next step to watch it. Dotted words explain themselves.

Question: The saved bytes have no names or types. How does the CPU know which of them are `j`?

Answer: The compiler left a note for each guard, the ScopeDesc. For every variable it gives a Location,
such as "register $s2". The record says which guard failed, so the CPU knows which note to read.

Try: Change `index[37] = 64` to `index[50] = -1`, and follow `j` again.
*/
