import java.util.stream.IntStream;

public class DeadLocals {
    public static void main(String[] args) {
        int[] out = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            int square = i * i;
            int sum = square + 7;
            int gap = i - 25;
            try {
                out[i] = sum / gap;
            } catch (ArithmeticException e) {
                System.out.println(i + ": sum is " + sum);
            }
        });
    }
}

/* Lesson 8: Dead locals
Options: --prune-dead

By the time of the division, nothing will ever read `square` again. It is still in scope, but it is dead.

Keeping a dead value ties up a register. A production compiler drops it, and writes "dead" in the
ScopeDesc in place of a Location. This lesson does the same; the others keep every variable, as a JVM
does under a debugger.

This is what a debugger means when it says that a variable is "optimized out".

Question: `gap` is the divisor, and yet its local is dead. How can the interpreter divide by it?

Answer: Its value has already been copied to the expression stack, which is where the division takes it
from. The local itself is never read again.

Try: Print `square` in the catch block, and it comes back to life. Or turn off "Drop dead locals" in Options.
*/
