import java.util.stream.IntStream;

public class ColdBranch {
    public static void main(String[] args) {
        int[] level = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            int v = i * 4;
            if (v > 250) {
                v = 250; // not seen while warming up
            }
            level[i] = v;
        });
        System.out.println(level[62] + " " + level[63]);
    }
}

/* Lesson 4: The branch never taken

A deopt need not be an error. Nothing goes wrong in this program.

Before compiling, the first 16 work-items run in the interpreter, which counts where each branch goes.
That is the profile. None of them entered the `if`, so the compiler bets that nobody will, and puts a guard
where its body would be.

Work-item 63 loses the bet. The interpreter takes over and runs the line that was never compiled.

Question: Why leave out code that might be needed?

Answer: The code that remains is shorter, and the compiler knows more about it: here, that `v` is always
`i * 4`. A lost bet costs one deopt. If the kernel is needed again, it is compiled with the branch in it.

Try: In Options, set the warm-up to 0. With no profile, both sides are compiled and nothing deoptimizes.
*/
