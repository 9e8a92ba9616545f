// Sumatra 15: twenty doubles are live, some of them spilled, when one or many work-items catch.
// expect: deoptimized = 41
// expect: spilled_values > 0
import java.util.stream.IntStream;

public class SpilledDoubles {
    static double launch(int valid) {
        double[] in = new double[120], table = new double[valid], out = new double[100];
        for (int i = 0; i < in.length; i++) in[i] = Math.sqrt(i);
        IntStream.range(0, out.length).parallel().forEach(i -> {
            double a = in[i + 0], b = in[i + 1], c = in[i + 2], d = in[i + 3], e = in[i + 4],
                f = in[i + 5], g = in[i + 6], h = in[i + 7], j = in[i + 8], k = in[i + 9],
                l = in[i + 10], m = in[i + 11], n = in[i + 12], o = in[i + 13], p = in[i + 14],
                q = in[i + 15], r = in[i + 16], s = in[i + 17], t = in[i + 18], u = in[i + 19];
            try {
                out[i] = table[i];
            } catch (ArrayIndexOutOfBoundsException caught) {
                out[i] = 1 * a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * j + 10 * k +
                    11 * l + 12 * m + 13 * n + 14 * o + 15 * p + 16 * q + 17 * r + 18 * s + 19 * t + 20 * u;
            }
        });
        double sum = 0;
        for (double value : out) sum += value;
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(launch(99) + " " + launch(60));
    }
}
