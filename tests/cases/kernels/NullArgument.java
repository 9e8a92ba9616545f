// Sumatra 13: a captured reference is null. Sumatra refused the launch; as in Java, only a use of it fails here.
// deopt: 0 NullCheckException in NullArgument.lambda$fill$0
import java.util.stream.IntStream;

public class NullArgument {
    static void fill(int[] out, int[] source, boolean copy) {
        try {
            IntStream.range(0, 64).parallel().forEach(i -> out[i] = copy ? source[i] : i);
            System.out.println(out[63]);
        } catch (NullPointerException e) {
            System.out.println("NullPointerException");
        }
    }

    public static void main(String[] args) {
        fill(new int[64], new int[64], true);
        fill(new int[64], null, true);
        fill(new int[64], null, false);
        fill(null, new int[64], true);
    }
}
