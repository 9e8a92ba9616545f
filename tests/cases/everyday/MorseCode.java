import java.util.*;

public class MorseCode {
    private static final Map<Character, String> CODE = new HashMap<>();
    private static final Map<String, Character> BACK;

    static {
        String[] codes = ".- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. -- -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --..".split(" ");
        for (char c = 'A'; c <= 'Z'; c++) CODE.put(c, codes[c - 65]);
        Map<String, Character> back = new HashMap<>();
        for (Map.Entry<Character, String> e : CODE.entrySet()) back.put(e.getValue(), e.getKey());
        BACK = Collections.unmodifiableMap(back);
    }

    public static void main(String[] args) {
        String encoded = "";
        for (char c : "Save our souls".toUpperCase().toCharArray()) encoded += c == ' ' ? "/ " : CODE.get(c) + " ";
        StringBuilder decoded = new StringBuilder();
        Scanner s = new Scanner(encoded);
        while (s.hasNext()) decoded.append(BACK.getOrDefault(s.next(), ' '));
        System.out.println(encoded.trim() + "\n" + decoded + "\n" + BACK.values());
    }
}
