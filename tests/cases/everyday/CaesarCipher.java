import java.util.*;
import java.util.stream.*;

public class CaesarCipher {
    static String shift(String text, int key) {
        char[] out = text.toCharArray();
        for (int i = 0; i < out.length; i++) {
            if (!Character.isLetter(out[i])) continue;
            char base = Character.isUpperCase(out[i]) ? 'A' : 'a';
            out[i] -= base;
            out[i] = (char) ((out[i] + key + 26) % 26 + base);
        }
        return String.copyValueOf(out);
    }

    static String title(String s) {
        return Arrays.stream(s.split(" +")).map(w -> Character.toUpperCase(w.charAt(0)) + w.substring(1).toLowerCase(Locale.ROOT)).collect(Collectors.joining(" "));
    }

    public static void main(String[] args) {
        String secret = shift("Never odd or even, said the  SEVEN geese!", 13);
        int[] counts = new int[26];
        secret.toLowerCase().chars().filter(Character::isLetter).forEach(c -> counts[c - 'a']++);
        int top = IntStream.range(0, 26).boxed().max(Comparator.comparingInt(i -> counts[i])).get();
        String plain = shift(secret, 'e' - 'a' - top);
        System.out.println(secret + "\n" + title(plain));
        String letters = plain.substring(0, plain.indexOf(',')).codePoints().filter(Character::isAlphabetic).map(Character::toLowerCase)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append).toString();
        System.out.println(letters.contentEquals(new StringBuilder(letters).reverse()) + " " + "a".compareTo("B") + " " + ("ab" == "a" + "b") + (new String("ab") == "ab"));
    }
}
