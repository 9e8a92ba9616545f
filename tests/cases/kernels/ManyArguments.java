// Sumatra 6: a lambda with more than eight arguments fails.
// deopt: 79 BoundsCheckException in ManyArguments.lambda$launch$0
import java.util.stream.IntStream;

public class ManyArguments {
    static void launch(int a, long b, float c, double d, byte e, char f, short g, boolean h, int[] j, long[] k) {
        double[] out = new double[80];
        IntStream.range(0, 80).parallel().forEach(i -> {
            try {
                out[i] = a + b + c + d + e + f + g + j[i] + k[0];
            } catch (ArrayIndexOutOfBoundsException caught) {
                out[i] = h ? a - b + c - d + e - f + g - k[0] : 0;
            }
        });
        System.out.println(out[78] + " " + out[79]);
    }

    public static void main(String[] args) {
        launch(1, 20, 0.5f, 0.25, (byte) -3, 'x', (short) -400, true, new int[79], new long[] {5000});
    }
}
