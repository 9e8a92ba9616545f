// Sumatra 16: twenty references are live, some of them spilled, when one, eight or most work-items deoptimize.
// expect: deoptimized = 89
// expect: spilled_values > 0
import java.util.stream.IntStream;

public class SpilledReferences {
    static int launch(int valid) {
        String[] in = new String[120], out = new String[100];
        int[] table = new int[valid];
        for (int i = 0; i < in.length; i++) in[i] = "w" + i;
        IntStream.range(0, out.length).parallel().forEach(i -> {
            String a = in[i + 0], b = in[i + 1], c = in[i + 2], d = in[i + 3], e = in[i + 4],
                f = in[i + 5], g = in[i + 6], h = in[i + 7], j = in[i + 8], k = in[i + 9],
                l = in[i + 10], m = in[i + 11], n = in[i + 12], o = in[i + 13], p = in[i + 14],
                q = in[i + 15], r = in[i + 16], s = in[i + 17], t = in[i + 18], u = in[i + 19];
            try {
                out[i] = in[table[i]];
            } catch (ArrayIndexOutOfBoundsException caught) {
                out[i] = a + b + c + d + e + f + g + h + j + k + l + m + n + o + p + q + r + s + t + u;
            }
        });
        return String.join(",", out).hashCode();
    }

    public static void main(String[] args) {
        System.out.println(launch(99) + " " + launch(92) + " " + launch(20));
    }
}
