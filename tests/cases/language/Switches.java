import java.util.function.Supplier;

/** Every switch that Java 17 has. */
public class Switches {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }
    enum Size { SMALL, LARGE }

    static String numbers(int n) {
        String result = "";
        switch (n) {
            case 1: result += "one";
            case 2: int shared = 2; result += shared; break;
            default: result += "other";
            case 4: shared = 4; result += shared; break;
            case 5: { long own = 5; return result + own; }
        }
        switch (n * 1000) { case Integer.MIN_VALUE: case 1000: result += "k"; break; case Integer.MAX_VALUE: }
        switch (n) { }
        switch (n) { default: result += "."; }
        switch ((char) ('a' + n)) {
            case 'b', 'c' -> result += "bc";
            case 'd' -> {
                if (result.isEmpty()) break;
                result += "d";
            }
            case 'z' -> throw new IllegalStateException();
            default ->
                result +=
                    "?";
        }
        return result;
    }

    static int strings(String s) {
        switch (s) {
            case "Aa": return 1;
            case "one", "two": break;
            default: return -1;
            case "BB": return 2;
        }
        return switch (s + "!") {
            case "one!" -> 10;
            case "" -> throw new IllegalArgumentException();
            default -> {
                int length = s.length();
                yield length * 2;
            }
        };
    }

    static long enums(Suit suit, Size size, Integer boxed) {
        switch (suit) {
            case SPADES: return 0;
            case HEARTS:
                switch (size) { case LARGE -> { return 1; } default -> { } }
        }
        switch (boxed) { case 1 -> boxed = 5; default -> boxed++; }
        return boxed + switch (suit) {
            case CLUBS, DIAMONDS -> 1;
            case HEARTS -> 2L;
            case SPADES -> 'c';
        };
    }

    static String conditions(int n) {
        int assigned;
        if (switch (n) { case 0 -> false; case 1 -> (assigned = 1) > 0; default -> (assigned = n) > 2 && n < 9; }) {
            return "yes" + assigned;
        }
        for (int i = 0; i < 3; i++) {
            switch (i) { case 0: continue; case 1: break; default: n++; }
            n *= 2;
        }
        Object mixed = switch (n) { case 2 -> "two"; case 10 -> 10; default -> null; };
        return "no" + mixed;
    }

    static String withHandlers(String text) {
        return new StringBuilder(1L + " " + switch (text.length()) {
            case 0: yield -1;
            default:
                try {
                    yield Integer.parseInt(text);
                } catch (NumberFormatException e) {
                    yield 0;
                } finally {
                    System.out.print("parsed ");
                }
        }).toString();
    }

    public static void main(String[] args) {
        for (int n = 0; n < 6; n++) System.out.println(numbers(n) + " " + conditions(n));
        for (String s : new String[] {"Aa", "BB", "one", "two", "C#"}) System.out.println(strings(s));
        for (Suit suit : Suit.values()) System.out.println(enums(suit, Size.LARGE, 1) + " " + enums(suit, Size.SMALL, 2));
        System.out.println(withHandlers("12") + withHandlers("x") + withHandlers(""));
        Supplier<String> inLambda = () -> switch (Size.SMALL) { case LARGE -> "l"; case SMALL -> "s"; };
        System.out.println(inLambda.get());
    }
}
