import java.util.*;

public class LongestSubsequence {
    static Map<String, String> memo = new HashMap<>();

    static String lcs(String a, String b) {
        if (a.isEmpty() || b.isEmpty()) return "";
        String key = a + "|" + b, known = memo.get(key);
        if (known != null) return known;
        String x = lcs(a.substring(1), b), y = lcs(a, b.substring(1));
        String best = a.charAt(0) == b.charAt(0) ? a.charAt(0) + lcs(a.substring(1), b.substring(1)) : x.length() >= y.length() ? x : y;
        memo.put(key, best);
        return best;
    }

    public static void main(String[] args) {
        System.out.println(lcs("ACCGGTCGAGTGCGCGGAAGCC", "GTCGTTCGGAATGCCGTT") + " " + memo.size());
        List<Integer> tails = new ArrayList<>();
        for (int x : new int[] {10, 9, 2, 5, 3, 7, 101, 18, 4}) {
            int i = Collections.binarySearch(tails, x);
            if (i < 0) i = -(i + 1);
            if (i == tails.size()) tails.add(x); else tails.set(i, x);
        }
        long[] ways = new long[201];
        ways[0] = 1;
        for (int coin : List.of(1, 2, 5, 10, 20, 50, 100, 200)) for (int v = coin; v <= 200; v++) ways[v] += ways[v - coin];
        System.out.println(tails + " " + ways[200]);
    }
}
