import java.util.*;
import java.util.stream.IntStream;

// Exact arithmetic deoptimizes where it overflows, and only there.
// reason: ArithmeticException
public class ExactEdges {
    static final long[] EDGES = {0, 1, -1, 46341, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};

    static long apply(int operation, long a, long b) {
        return switch (operation) {
            case 0 -> Math.addExact((int) a, (int) b);
            case 1 -> Math.subtractExact((int) a, (int) b);
            case 2 -> Math.multiplyExact((int) a, (int) b);
            case 3 -> Math.addExact(a, b);
            case 4 -> Math.subtractExact(a, b);
            case 5 -> Math.multiplyExact(a, b);
            case 6 -> Math.negateExact((int) a);
            default -> Math.toIntExact(a);
        };
    }

    public static void main(String[] args) {
        long[][] out = new long[8][64];
        IntStream.range(0, 512).parallel().forEach(i -> {
            try {
                out[i % 8][i / 8] = apply(i % 8, EDGES[i / 64], EDGES[i / 8 % 8]);
            } catch (ArithmeticException e) {
                out[i % 8][i / 8] = 42;
            }
        });
        for (long[] row : out) System.out.println(Arrays.hashCode(row));
    }
}
