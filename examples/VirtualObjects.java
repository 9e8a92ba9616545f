import java.util.stream.IntStream;

public class VirtualObjects {
    record Point(int x, int y) {}

    record Line(Point from, Point to) {}

    public static void main(String[] args) {
        int[] slopes = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            Line line = new Line(new Point(i, 3), new Point(50, 2 * i));
            int run = line.to.x - line.from.x;
            try {
                slopes[i] = (line.to.y - line.from.y) / run;
            } catch (ArithmeticException e) {
                System.out.println("vertical: " + line);
            }
        });
    }
}

/* Lesson 6: Objects that never existed

Each work-item makes a Line and two Points. Or so the source says: the compiler sees that they never
leave the loop body, allocates nothing, and keeps their fields in registers. This is escape analysis.

The interpreter needs real objects. So the debug info describes each virtual object: its class, and where
to find each field.

When work-item 50 deoptimizes, the three objects are allocated after all. Watch them appear on the right, and scroll
down to the Heap tab for their references.

Question: No register holds the 3 of the first Point. Where does it come from?

Answer: From the debug info itself. A value that is the same for every work-item is written there as a
constant, and costs the GPU nothing.

Try: Use one Point for both ends of the Line. It is rebuilt once, and both fields refer to it.
*/
