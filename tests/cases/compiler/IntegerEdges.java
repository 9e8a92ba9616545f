import java.util.*;
import java.util.stream.IntStream;

// Every integer operation and intrinsic on pairs of edge values.
// deopts: 0
public class IntegerEdges {
    static final long[] EDGES = {0, 1, -1, 2, -2, 7, 31, 32, 33, 63, 64, 255, -128, 65535, Integer.MAX_VALUE,
        Integer.MIN_VALUE, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE, 0x123456789abcdefL};

    static long mix(long hash, long value) { return hash * 1000003 + value; }

    static long ints(int a, int b) {
        long h = mix(a + b, a - b);
        h = mix(mix(mix(h, a * b), a << b), a >> b);
        h = mix(mix(mix(h, a >>> b), a & b | ~a ^ b), -a);
        if (b != 0) h = mix(mix(mix(mix(h, a / b), a % b), Math.floorDiv(a, b)), Math.floorMod(a, b));
        h = mix(mix(mix(mix(h, a / 8), a % 8), a / -1), a % -1);
        h = mix(mix(mix(h, (a & 0xffff) / 16), (a >>> 1) % 32), (a >>> 28) - 20 >>> 3);
        h = mix(mix(mix(h, (byte) a), (char) a), (short) a);
        h = mix(mix(mix(h, Math.abs(a)), Math.min(a, b)), Math.max(a, b));
        h = mix(mix(mix(h, Integer.bitCount(a)), Integer.numberOfLeadingZeros(a)), Integer.numberOfTrailingZeros(a));
        return mix(mix(mix(h, Integer.compare(a, b)), Integer.compareUnsigned(a, b)), Integer.rotateLeft(a, b));
    }

    static long longs(long a, long b) {
        long h = mix(mix(mix(a + b, a - b), a * b), a << b);
        h = mix(mix(mix(h, a >> b), a >>> b), -a);
        if (b != 0) h = mix(mix(h, a / b), a % b);
        h = mix(mix(mix(h, a / 4), (a >>> 1) / 4), (a >>> 1) % (1L << 40));
        h = mix(mix(mix(h, Math.abs(a)), Math.min(a, b)), Math.max(a, b));
        h = mix(mix(mix(h, Long.bitCount(a)), Long.numberOfLeadingZeros(a)), Long.numberOfTrailingZeros(a));
        return mix(mix(mix(h, Long.compare(a, b)), Math.multiplyHigh(a, b)), a < b ? 3 : a >= 5 ? 4 : 5);
    }

    public static void main(String[] args) {
        int n = EDGES.length;
        long[] out = new long[n * n];
        IntStream.range(0, n * n).parallel().forEach(i -> {
            long a = EDGES[i / n], b = EDGES[i % n];
            out[i] = mix(mix(ints((int) a, (int) b), longs(a, b)), mix(ints(Integer.MIN_VALUE, -1), longs(-77, 65)));
        });
        for (int row = 0; row < n; row++) System.out.println(Arrays.hashCode(Arrays.copyOfRange(out, row * n, row * n + n)));
    }
}
