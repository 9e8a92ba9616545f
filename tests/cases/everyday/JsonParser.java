import java.util.*;

public class JsonParser {
    private final String s;
    private int pos;

    JsonParser(String s) { this.s = s; }

    Object value() {
        while (Character.isWhitespace(s.charAt(pos))) pos++;
        char c = s.charAt(pos);
        switch (c) {
            case '{' -> {
                Map<String, Object> map = new LinkedHashMap<>();
                do {
                    pos++;
                    String key = (String) value();
                    pos = s.indexOf(':', pos) + 1;
                    map.put(key, value());
                } while (s.charAt(pos) == ',');
                pos++;
                return map;
            }
            case '[' -> {
                List<Object> list = new ArrayList<>();
                do { pos++; list.add(value()); } while (s.charAt(pos) == ',');
                pos++;
                return list;
            }
            case '"' -> {
                int end = s.indexOf('"', pos + 1);
                String text = s.substring(pos + 1, end).translateEscapes();
                pos = end + 1;
                return text;
            }
            default -> {
                int start = pos;
                while (",]}".indexOf(s.charAt(pos)) < 0) pos++;
                String word = s.substring(start, pos).strip();
                return switch (word) {
                    case "true", "false" -> Boolean.valueOf(word);
                    case "null" -> null;
                    default -> word.contains(".") ? (Object) Double.valueOf(word) : (Object) Long.decode(word);
                };
            }
        }
    }

    static String show(Object o, int depth) {
        return switch (o) {
            case null -> "nothing";
            case Map<?, ?> m -> {
                StringBuilder sb = new StringBuilder();
                m.forEach((k, v) -> sb.append(System.lineSeparator()).append("  ".repeat(depth)).append(k).append(": ").append(show(v, depth + 1)));
                yield sb.toString();
            }
            case List<?> l -> l.stream().map(x -> show(x, depth)).toList().toString();
            case Number n when n.doubleValue() < 0 -> "negative " + n;
            default -> o + " (" + o.getClass().getSimpleName() + ")";
        };
    }

    public static void main(String[] args) {
        System.out.println(show(new JsonParser("{\"a\": [1, -2.50, null], \"b\": {\"c\": true, \"d\": \"x\\ty\"}}").value(), 0));
    }
}
