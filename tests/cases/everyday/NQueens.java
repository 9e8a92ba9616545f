import java.util.*;
import java.util.stream.IntStream;

public class NQueens {
    static int count(int n, int cols, int d1, int d2) {
        if (cols == (1 << n) - 1) return 1;
        int total = 0;
        for (int free = ~(cols | d1 | d2) & (1 << n) - 1; free != 0; free ^= Integer.lowestOneBit(free)) {
            int bit = free & -free;
            total += count(n, cols | bit, (d1 | bit) << 1, (d2 | bit) >>> 1);
        }
        return total;
    }

    public static void main(String[] args) {
        for (int n = 4; n <= 8; n++) {
            final int size = n;
            System.out.println(n + ": " + IntStream.range(0, n).parallel().map(c -> count(size, 1 << c, 2 << c, 1 << c >> 1)).sum());
        }
    }
}
