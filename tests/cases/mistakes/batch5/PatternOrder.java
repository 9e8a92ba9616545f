public class PatternOrder {
    static String describe(Object o) {
        return switch (o) {
            case Number n -> "number";
            case Integer i when i > 0 -> "positive";
            case String s -> s.length();
            default -> "other";
        };
    }

    static int length(Object o) {
        if (!(o instanceof String s)) {
            System.out.println("not text");
        }
        return s.length();
    }
}
