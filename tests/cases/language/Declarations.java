import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Enums, records, sealed types, interfaces, bridges, and type patterns. */
public class Declarations {
    enum Operation implements IntBinaryOperator {
        ADD("+") { @Override public int applyAsInt(int a, int b) { return a + b; } },
        MAX("max", 1, 2) {
            @Override public int applyAsInt(int a, int b) { return Math.max(a, b); }
            @Override public String toString() { return symbol + super.toString(); }
        };

        static final int COUNT = values().length;
        final String symbol;
        Operation(String symbol) { this(symbol, 0); }
        Operation(String symbol, int... unused) { this.symbol = symbol; }
    }

    enum Nothing { }

    sealed interface Shape permits Circle, Box { }
    record Circle(double radius) implements Shape {
        Circle {
            if (radius < 0) radius = -radius;
        }
        Circle() { this(1); }
    }
    record Box(long width, char mark) implements Shape {
        Box(long width, char mark) { this.width = width * 2; this.mark = mark; }
        @Override public char mark() { return Character.toUpperCase(mark); }
    }
    record Pair<A extends Comparable<A>, B>(A first,
                                           List<B> rest) implements Comparable<Pair<A, B>> {
        static int made;
        @Override public int compareTo(Pair<A, B> other) { return first.compareTo(other.first); }
    }
    record Many(int... values) { @Override public String toString() { return Arrays.toString(values); } }
    record Unit() { }

    interface Named { String PREFIX = "n".repeat(2); default String name() { return PREFIX; } }
    interface Titled { default String name() { return "titled"; } }
    interface Sink<T> { T take(T value) throws Exception; }
    interface TextSink extends Sink<String> { @Override default String take(String value) { return value + "?"; } }
    static class Plain { public String take(String value) { return value + "."; } protected Object copy() { return this; } }
    static class Joined extends Plain implements Sink<String>, Named, Titled {
        @Override public String name() { return Named.super.name() + Titled.super.name(); }
        @Override protected Joined copy() { return this; }
    }
    @interface Note { int level(); }

    @Note(level = 1)
    static String patterns(Object o, List<Object> list) {
        if (o instanceof Circle c && c.radius() > 1) return "big " + c;
        else if (o instanceof Box b) return "box " + b.mark();
        if (!(list.get(0) instanceof String first)) return "no text";
        boolean same = o instanceof String s && s.equals(first);
        while (!(o instanceof Integer n)) o = first.length();
        return (list.get(0) instanceof CharSequence text ? text.length() : 0) + " " + same + n;
    }

    public static void main(String[] args) throws Exception {
        for (Operation operation : Operation.values()) System.out.println(operation + operation.symbol + operation.applyAsInt(2, 3));
        System.out.println(Operation.valueOf("MAX").ordinal() + " " + Operation.COUNT + Nothing.values().length);
        Pair<String, Integer> pair = new Pair<>("a", List.of(1));
        Comparable<Pair<String, Integer>> comparable = pair;
        System.out.println(pair + " " + comparable.compareTo(new Pair<>("c", null)) + pair.equals(new Pair<>("a", List.of(1))) + pair.hashCode());
        System.out.println(new Circle(-2) + " " + new Circle() + new Box(1, 'm') + new Many(1, 2) + new Unit());
        Sink<String> joined = new Joined(), text = new TextSink() { };
        System.out.println(joined.take("a") + text.take("b") + new Joined().name() + (((Plain) joined).copy() == joined));
        for (Object o : new Object[] {new Circle(2), new Box(1, 'b'), "t", 7}) System.out.println(patterns(o, List.of("t")));
        enum Local { ONE }
        record Point(int x, int y) { }
        System.out.println(Local.ONE + " " + new Point(1, 2) + patterns(null, List.of(1)));
    }
}
