import java.util.*;

public class Knapsack {
    static void permute(List<Integer> items, int k, List<List<Integer>> out) {
        if (k == items.size()) out.add(List.copyOf(items));
        for (int i = k; i < items.size(); i++) {
            Collections.swap(items, i, k);
            permute(items, k + 1, out);
            Collections.swap(items, k, i);
        }
    }

    public static void main(String[] args) {
        int[] weight = {12, 7, 11, 8, 9}, value = {24, 13, 23, 15, 16};
        int cap = 26, dp[][] = new int[weight.length + 1][cap + 1];
        for (int i = 1; i <= weight.length; i++)
            for (int c = 0; c <= cap; c++)
                dp[i][c] = Math.max(dp[i - 1][c], c >= weight[i - 1] ? dp[i - 1][c - weight[i - 1]] + value[i - 1] : 0);
        int best = 0, bestMask = 0;
        for (int mask = 0; mask < 1 << 5; mask++) {
            int w = 0, v = 0;
            for (int m = mask; m != 0; m &= m - 1) { w += weight[Integer.numberOfTrailingZeros(m)]; v += value[Integer.numberOfTrailingZeros(m)]; }
            if (w <= cap && v > best) { best = v; bestMask = mask; }
        }
        List<List<Integer>> out = new ArrayList<>();
        permute(new ArrayList<>(Arrays.asList(1, 2, 3)), 0, out);
        System.out.println(dp[5][cap] + " " + best + " " + Integer.toBinaryString(bestMask) + " " + out);
    }
}
