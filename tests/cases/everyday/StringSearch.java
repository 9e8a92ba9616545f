import java.util.*;

public class StringSearch {
    static List<Integer> kmp(String text, String pat) {
        int[] fail = new int[pat.length()];
        for (int i = 1, k = 0; i < pat.length(); i++) {
            while (k > 0 && pat.charAt(i) != pat.charAt(k)) k = fail[k - 1];
            fail[i] = pat.charAt(i) == pat.charAt(k) ? ++k : k;
        }
        List<Integer> hits = new ArrayList<>();
        for (int i = 0, k = 0; i < text.length(); i++) {
            while (k > 0 && text.charAt(i) != pat.charAt(k)) k = fail[k - 1];
            if (text.charAt(i) == pat.charAt(k) && ++k == pat.length()) { hits.add(i - k + 1); k = fail[k - 1]; }
        }
        return hits;
    }

    public static void main(String[] args) {
        String s = "GATATATGCATATACTT";
        System.out.println(kmp(s, "ATAT") + " " + s.lastIndexOf("ATAT", 8) + " " + s.chars().filter(c -> c == 'G' || c == 'C').count() * 100.0 / s.length());
        Integer[] suffixes = new Integer[s.length()];
        for (int i = 0; i < suffixes.length; i++) suffixes[i] = i;
        Arrays.sort(suffixes, Comparator.comparing(s::substring));
        System.out.println(Arrays.toString(suffixes) + " " + s.replace('T', 'U').subSequence(0, 6) + " " + Arrays.toString(s.split("(?<=\\G.{3})")));
    }
}
