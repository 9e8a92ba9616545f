import java.util.stream.IntStream;

public class Spills {
    public static void main(String[] args) {
        double[] out = new double[63];
        IntStream.range(0, 64).parallel().forEach(i -> {
            long big = 5_000_000_000L + i;
            double half = i / 2.0;
            int a = i + 1, b = i * 2, c = i * 3, d = i * i;
            try {
                out[i] = big + half + a + b + c + d;
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(big + " " + half + " " + (a + b + c + d));
            }
        });
    }
}

/* Lesson 3: Spills and two-slot values
Options: --registers 4,4

This kernel is compiled with only four 32-bit registers ($s) and four 64-bit ones ($d). That is too few
for its variables, so some are kept in memory instead. They are spilled. (The registers from $s32
and $d16 up are only scratch space.)

A spilled value is saved too, after the registers, and its Location gives a place on the stack instead
of a register.

Watch `big` and `half` as well. A `long` or a `double` fits in one $d register, but takes two slots in an
interpreter frame.

Question: `big` is local 2. Why is there no variable in local 3?

Answer: Local 3 is the other half of `big`. The ScopeDesc has two entries for the pair: a filler, and
then one Location for all 64 bits.

Try: In Options, raise the $s and $d registers to 16. The spills go, and the frame stays the same.
*/
