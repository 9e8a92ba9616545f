import java.util.*;
import java.util.stream.IntStream;

// Objects that are changed, replaced and swapped in loops and at merges are never allocated.
// deopts: 0
// lacks: = new
public class VirtualInLoops {
    record Vec(double x, long y) {
        Vec plus(Vec other) { return new Vec(x + other.x, y + other.y); }
    }

    static final class Cell {
        byte small;
        int count;
        Vec inner;
    }

    public static void main(String[] args) {
        long[] out = new long[40];
        IntStream.range(0, out.length).parallel().forEach(i -> {
            Cell a = new Cell(), b = new Cell();
            a.inner = new Vec(1, 2);
            b.inner = i % 3 == 0 ? new Vec(i, 0) : new Vec(0, i);
            int[] bins = new int[4];
            for (int k = 0; k < i; k++) {
                for (int j = 0; j < 3; j++) {
                    if (j == k % 4) continue;
                    a.inner = a.inner.plus(new Vec(j, k));
                    a.small += 77;
                }
                Cell other = a;
                a = b;
                b = other;
                b.count += k;
                bins[(k * i) & 3] += a.count;
            }
            out[i] = (long) a.inner.x() + 10 * b.inner.y() + 100 * a.small + (a == b ? 1 : 0) + bins[i & 3];
        });
        System.out.println(Arrays.toString(out));
    }
}
