import java.util.*;
import java.util.stream.IntStream;

// Every floating-point operation and intrinsic on pairs of edge values.
// deopts: 0
public class FloatEdges {
    static final double[] EDGES = {0.0, -0.0, 1, -1, 0.1, 2.5, -3.5, 1e-310, 3 * Double.MIN_VALUE, Float.MIN_VALUE, 1e10,
        -1e19, Float.MAX_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    static long mix(long hash, double value) { return hash * 1000003 + Double.hashCode(value); }

    static long doubles(double a, double b) {
        long h = mix(mix(mix(mix(mix(0, a + b), a - b), a * b), a / b), a % b);
        h = mix(mix(mix(mix(mix(h, -a), Math.abs(a)), Math.min(a, b)), Math.max(a, b)), Math.sqrt(a));
        h = mix(mix(mix(mix(h, Math.floor(a)), Math.ceil(a)), Math.rint(a)), Math.fma(a, b, 0.3));
        h = mix(mix(mix(mix(h, (int) a), (long) a), (float) a), (float) (long) b);
        return h * 64 + (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a > b ? 4 : 0) + (!(a >= b) ? 8 : 0) + (a == b ? 16 : 0);
    }

    static long floats(float a, float b) {
        long h = mix(mix(mix(mix(mix(0, a + b), a - b), a * b), a / b), a % b);
        h = mix(mix(mix(mix(mix(h, -a), Math.abs(a)), Math.min(a, b)), Math.max(a, b)), Math.fma(a, b, 0.3f));
        h = mix(mix(mix(h, (int) a), (long) a), (float) (int) b);
        return h * 64 + (a < b ? 1 : 0) + (!(a <= b) ? 2 : 0) + (a != b ? 4 : 0) + 8 * Float.compare(a, b);
    }

    public static void main(String[] args) {
        int n = EDGES.length;
        long[] out = new long[n * n];
        IntStream.range(0, n * n).parallel().forEach(i -> {
            double a = EDGES[i / n], b = EDGES[i % n];
            out[i] = doubles(a, b) * 31 + floats((float) a, (float) b) + doubles(0.1, -0.0) + floats(0.1f, 3f);
        });
        for (int row = 0; row < n; row++) System.out.println(Arrays.hashCode(Arrays.copyOfRange(out, row * n, row * n + n)));
    }
}
