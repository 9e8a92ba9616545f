import java.util.*;

public class PalindromeTools {
    static boolean balanced(String s) {
        Deque<Character> st = new ArrayDeque<>();
        for (char c : s.toCharArray()) {
            int i = "([{".indexOf(c);
            if (i >= 0) st.push(")]}".charAt(i));
            else if (")]}".indexOf(c) >= 0 && (st.isEmpty() || st.pop() != c)) return false;
        }
        return st.isEmpty();
    }

    static String longest(String s) {
        String best = "";
        for (int c = 0; c < 2 * s.length() - 1; c++) {
            int l = c / 2, r = l + c % 2;
            while (l >= 0 && r < s.length() && s.charAt(l) == s.charAt(r)) { l--; r++; }
            if (r - l - 1 > best.length()) best = s.substring(l + 1, r);
        }
        return best;
    }

    public static void main(String[] args) {
        List<String> words = Arrays.asList("  the sky  is blue ".trim().split("\\s+"));
        Collections.reverse(words);
        Map<Character, Integer> seen = new LinkedHashMap<>();
        for (char c : "swiss cheese".toCharArray()) seen.put(c, seen.containsKey(c) ? seen.get(c) + 1 : 1);
        System.out.println(balanced("{[a](b)}") + " " + balanced("(]") + " " + longest("forgeeksskeegfor") + " " + String.join("_", words) + " " + seen);
    }
}
