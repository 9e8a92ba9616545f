import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

// Each kind of invokedynamic, and Java 25's instance main.
public class CallSites {
    interface Marker {}
    interface Named { Object name(String text); }
    interface Narrow { String name(String text); }
    interface Both extends Named, Narrow {}
    sealed interface Shape permits Kind, Box {}
    enum Kind implements Shape { DOT, LINE { }, PLANE }
    record Box(int side) implements Shape {}
    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long l, float f, double d, String text, List<Integer> list) {}

    int base = 40;

    private int plus(int n) { return base + n; }
    static long twice(long n) { return 2 * n; }
    static double half(double n) { return n / 2; }
    static int count(Object... items) { return items.length; }
    static Runnable shared() { return () -> {}; }

    static String shape(Shape shape) {
        return switch (shape) {
            case Kind.DOT -> "dot";
            case Kind.LINE -> "line";
            case Kind other -> "kind " + other;
            case Box(int side) when side > 1 -> "big";
            case Box box -> "box";
        };
    }

    static String kind(Kind kind) {
        return switch (kind) { case null -> "none"; case LINE -> "line"; case Kind k when k.ordinal() == 0 -> "first"; default -> "rest"; };
    }

    static String labels(Integer number, Character letter, String text) {
        return switch (number) { case 1, 2 -> "few"; case Integer n when n < 0 -> "negative"; default -> "many"; }
                + switch (letter) { case 'a' -> "A"; case Character c -> "?"; }
                + switch (text) { case "x" -> "X"; case String s when s.isEmpty() -> "-"; case String s -> s; };
    }

    void main() {
        Function<Integer, Long> boxed = CallSites::twice;
        IntToDoubleFunction widened = CallSites::half;
        ToLongFunction<Character> unboxed = CallSites::twice;
        ToIntFunction<List<Integer>> first = List::getFirst;
        IntUnaryOperator bound = this::plus;
        LongConsumer dropped = CallSites::twice;
        IntFunction<int[]> array = int[]::new;
        Supplier<List<String>> made = ArrayList::new;
        IntFunction<Box> box = Box::new;
        BiFunction<String, String, Object> varargs = CallSites::count;
        dropped.accept(1);
        System.out.println(boxed.apply(4) + " " + widened.applyAsDouble(3) + " " + unboxed.applyAsLong('a') + " "
                + first.applyAsInt(List.of(7)) + " " + bound.applyAsInt(2) + " " + array.apply(3).length + " "
                + made.get() + " " + box.apply(2) + " " + varargs.apply("a", "b"));

        long wide = 1L << 40;
        double real = 0.1;
        char letter = 'q';
        byte small = -3;
        char[] none = null;
        Supplier<String> captures = () -> wide + "\u0001" + real + "\u0002" + letter + small + (Object) none + 1.5f * base + true;
        System.out.println(captures.get().replace('\u0001', '|').replace('\u0002', '|'));
        Both both = text -> text + "!";
        Runnable marked = (Runnable & Marker & Serializable) () -> {};
        System.out.println(((Named) both).name("a") + ((Narrow) both).name("b") + (marked instanceof Marker)
                + (marked instanceof Serializable) + (shared() == shared()));
        try {
            ((Function) boxed).apply("four");
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }

        Function<Double, All> all = d -> new All(true, small, letter, (short) 9, 1, wide, Float.NaN, d, null, List.of(1));
        System.out.println(all.apply(0.0) + " " + all.apply(0.0).hashCode() + " " + new Empty() + new Empty().hashCode());
        System.out.println(all.apply(0.0).equals(all.apply(0.0)) + " " + all.apply(0.0).equals(all.apply(-0.0)) + " "
                + new Empty().equals(null) + " " + new Empty().equals(new Empty()));

        for (Shape shape : List.of(Kind.DOT, Kind.LINE, Kind.PLANE, new Box(1), new Box(2))) System.out.println(shape(shape));
        System.out.println(kind(null) + kind(Kind.DOT) + kind(Kind.LINE) + kind(Kind.PLANE));
        System.out.println(labels(2, 'a', "x") + " " + labels(-1, 'b', "") + " " + labels(97, (char) 1, "y"));
    }
}
