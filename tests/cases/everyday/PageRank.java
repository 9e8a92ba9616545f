import java.util.*;
import java.util.stream.*;

public class PageRank {
    public static void main(String[] args) {
        int[][] links = {{1, 2}, {2}, {0}, {0, 2, 4}, {}};
        int n = links.length;
        double[] rank = new double[n];
        Arrays.fill(rank, 1.0 / n);
        int rounds = 0;
        for (double delta = 1; delta > 1e-9; rounds++) {
            double[] old = rank.clone();
            Arrays.setAll(rank, v -> 0.15 / n + 0.85 * IntStream.range(0, n)
                .mapToDouble(u -> links[u].length == 0 ? old[u] / n : Arrays.binarySearch(links[u], v) >= 0 ? old[u] / links[u].length : 0).sum());
            delta = IntStream.range(0, n).mapToDouble(i -> Math.abs(rank[i] - old[i])).max().getAsDouble();
        }
        System.out.println(rounds + " " + Arrays.toString(rank));
        System.out.println(IntStream.range(0, n).boxed().sorted(Comparator.comparingDouble(i -> -rank[i])).map(String::valueOf).collect(Collectors.joining(" > ")));
    }
}
