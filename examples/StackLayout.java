import java.util.stream.IntStream;

public class StackLayout {
    static long scale(long amount, int divisor) {
        float rounding = 0.5f;
        return (long) (amount / divisor + rounding);
    }

    public static void main(String[] args) {
        long[] out = new long[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            try {
                out[i] = 7 + scale(0x1122334455L, 40 - i);
            } catch (ArithmeticException e) {
                out[i] = -1;
            }
        });
        System.out.println(out[0] + " " + out[40]);
    }
}

/* Lesson 14: Frames, word by word

A rebuilt frame has to end up as words on a real stack, exactly where the interpreter expects them. Open
the Stack layout tab to see the two frames of work-item 40 as HotSpot's `frame::describe` would print them.

Each frame has a fixed part: the return address, links to its caller, the method and the bytecode pointer.
The locals lie above it and the expression stack below. A `long` takes two words, and all 64 bits are in the
lower one.

Before it writes anything, HotSpot works out the size of every frame. That is the UnrollBlock. A frame pays
for the locals of the method that it calls, not for its own.

Question: The loop body pushed two arguments for `scale`. Why are they not on its expression stack?

Answer: They are there, but they belong to `scale` now. Arguments are never copied: the words that the
caller pushed become the first locals of the method it calls. No word may have two owners.

Try: Compare x86-64 with SPARC, where an `int` is in the other half of its word. Then turn on Trace method
handles in Options, and find the frame of `main` in the Output tab.
*/
