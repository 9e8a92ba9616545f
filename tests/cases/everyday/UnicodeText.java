import java.util.*;
import java.util.stream.*;

public class UnicodeText {
    public static void main(String[] args) {
        String s = "Grüße, 世界 🌍!";
        System.out.println(s.length() + " " + s.codePointCount(0, s.length()) + " " + s.getBytes(java.nio.charset.StandardCharsets.UTF_8).length + " " + s.toUpperCase());
        System.out.println(s.codePoints().filter(c -> c > 127).mapToObj(c -> String.format("U+%04X(%s)", c, Character.toString(c))).collect(Collectors.joining(" ")));
        int vowels = 0, größe = 0;
        for (char c : s.toLowerCase().toCharArray()) {
            if ("aeiouü".contains(c + "")) vowels++;
            if (Character.isLetterOrDigit(c)) größe++;
        }
        System.out.println(vowels + " " + größe + " " + new StringBuilder(s).reverse() + " " + '\u0041' + (int) s.charAt(10) + " " + s.regionMatches(true, 0, "GRÜ", 0, 3));
    }
}
