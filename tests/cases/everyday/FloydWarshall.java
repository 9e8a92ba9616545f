import java.util.*;
import java.util.stream.IntStream;

public class FloydWarshall {
    static final int INF = Integer.MAX_VALUE / 2;

    public static void main(String[] args) {
        int n = 24;
        Random r = new Random(10);
        int[][] d = new int[n][n];
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) d[i][j] = i == j ? 0 : r.nextDouble() < 0.12 ? 1 + r.nextInt(9) : INF;
        for (int k = 0; k < n; k++) {
            final int via = k;
            IntStream.range(0, n).parallel().forEach(i -> { for (int j = 0; j < n; j++) d[i][j] = Integer.min(d[i][j], d[i][via] + d[via][j]); });
        }
        for (int i = 0; i < 4; i++) {
            for (int v : d[i]) System.out.print(v >= INF ? "  -" : String.format("%3d", v));
            System.out.println();
        }
        System.out.println(Arrays.stream(d).flatMapToInt(Arrays::stream).filter(v -> v < INF).summaryStatistics());
    }
}
