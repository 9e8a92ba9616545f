import java.util.*;

public class Trie {
    private final NavigableMap<Character, Trie> children = new TreeMap<>();
    private boolean word;

    void insert(CharSequence s) {
        Trie t = this;
        for (int i = 0; i < s.length(); i++) t = t.children.computeIfAbsent(s.charAt(i), c -> new Trie());
        t.word = true;
    }

    java.util.stream.Stream<String> words(String prefix) {
        return java.util.stream.Stream.concat(word ? java.util.stream.Stream.of(prefix) : java.util.stream.Stream.empty(),
            children.entrySet().stream().flatMap(e -> e.getValue().words(prefix + e.getKey())));
    }

    static int distance(String a, String b) {
        int[][] dp = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++)
            for (int j = 0; j <= b.length(); j++)
                dp[i][j] = i * j == 0 ? i + j : Collections.min(List.of(dp[i - 1][j] + 1, dp[i][j - 1] + 1, dp[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1)));
        return dp[a.length()][b.length()];
    }

    public static void main(String[] args) {
        Trie trie = new Trie();
        for (String w : "car cart carbon cat dog dot do".split(" ")) trie.insert(w);
        System.out.println(trie.words("").toList());
        System.out.println(trie.words("").min(Comparator.comparingInt((String w) -> distance(w, "carton")).thenComparing(Comparator.reverseOrder())).orElseThrow());
    }
}
