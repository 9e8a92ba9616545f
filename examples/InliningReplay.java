import java.util.stream.IntStream;

public class InliningReplay {
    static int lookUp(int[] table, int k) {
        return table[k];
    }

    static int twice(int[] table, int k) {
        return 2 * lookUp(table, k);
    }

    public static void main(String[] args) {
        int[] table = IntStream.range(0, 63).toArray();
        int[] out = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            try {
                out[i] = twice(table, i);
            } catch (ArrayIndexOutOfBoundsException e) {
                out[i] = -1;
            }
        });
        System.out.println(out[62] + " " + out[63]);
    }
}

/* Lesson 15: Replaying the inlining

How many frames a deopt rebuilds depends on what the compiler inlined, and that depends on the profile. To
see a bug again, you need the same decisions again.

So HotSpot can write its decisions to a file, and follow that file later. This is called replay. Our compiler
reads and writes the same format.

Go to the end of Rebuild frames, where there are three frames. Then open the Inlining tab and untick `lookUp`.
The file that says so appears, and the chain of ScopeDescs is one shorter.

Question: With `lookUp` unticked, why do all 48 work-items on the GPU deoptimize?

Answer: The GPU cannot make a call. One that is not inlined can only be made by the interpreter, so every
work-item that reaches it has to go there. The output stays the same.

Try: Untick `twice` as well. One frame is left.
*/
