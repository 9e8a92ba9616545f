import java.util.stream.IntStream;

public class InlinedFrames {
    static int share(int total, int people) {
        return total / people;
    }

    static int bill(int price, int guests) {
        int total = price + 20;
        return share(total, guests) + 1;
    }

    public static void main(String[] args) {
        int[] each = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            try {
                each[i] = bill(100 + i, 40 - i);
            } catch (ArithmeticException e) {
                each[i] = -1;
            }
        });
        System.out.println(each[39] + " " + each[40]);
    }
}

/* Lesson 2: One pc, many frames

The loop body calls `bill`, which calls `share`. The compiled code has no calls at all: the compiler
copied both methods into the kernel. This is inlining.

The interpreter does make calls, and needs a frame for each method that is under way. So when
work-item 40 divides by zero, one place in the GPU code, one pc, has to become three frames.

That is why ScopeDescs form a chain. The first describes `share`, and points to the one for `bill`, which
points to the one for the loop body.

Question: `total` is a variable of both `bill` and `share`. Is it saved twice?

Answer: No. Both ScopeDescs name the same register, so the same four bytes fill a slot in each frame.
Select `total` in either frame to see it.

Try: Move the division into a fourth method, and count the frames.
*/
