import java.util.List;
import java.util.function.IntSupplier;

/** The patterns of Java 21. */
public class Patterns {
    sealed interface Tree<T> { }
    record Leaf<T>(T value) implements Tree<T> { }
    record Node<T>(Tree<T> left, long weight, Tree<T> right) implements Tree<T> { }
    record Broken(int value) { public int value() { throw new IllegalStateException("accessor"); } }
    sealed interface Coin permits Side, Edge { }
    enum Side implements Coin { HEADS, TAILS }
    record Edge() implements Coin { }

    static long sum(Tree<Integer> tree) {
        return switch (tree) {
            case Leaf<Integer>(Integer value) when value < 0 -> 0;
            case Leaf(var value) -> value;
            case Node(Leaf(var a), long weight, Leaf(var b)) -> weight * (a + b);
            case Node(var left, _, var right) -> sum(left) + sum(right);
        };
    }

    static String describe(Object o) {
        return switch (o) {
            case Integer i when i > 10 && o instanceof Comparable<?> c && c != null -> "big";
            case Integer _, Long _ -> "whole";
            case String s -> { IntSupplier length = () -> s.length(); yield "text" + length.getAsInt(); }
            case int[] array when array.length > 0 -> "ints" + array[0];
            case List<?> list -> { try { yield "list" + list.get(0); } catch (RuntimeException _) { yield "empty"; } }
            case null, default -> "other";
        };
    }

    static void statements(String s, Integer n, Coin coin, Side side) {
        switch (s) {
            case "a", "b": System.out.print("ab ");
            case null: System.out.print("null "); break;
            case String other when other.isEmpty(): System.out.print("empty ");
            default: System.out.print("default ");
        }
        switch (n) {
            case 1 -> System.out.print("one ");
            case Integer any -> System.out.print(any + " ");
        }
        switch (coin) {
            case Side.HEADS -> System.out.print("heads ");
            case Side.TAILS -> System.out.print("tails ");
            case Edge() -> System.out.print("edge ");
        }
        System.out.println(switch (side) { case HEADS -> 1; case null -> 0; case Side _ -> 2; });
    }

    public static void main(String[] args) {
        Tree<Integer> tree = new Node<>(new Node<>(new Leaf<>(1), 10, new Leaf<>(2)), 0, new Leaf<>(-4));
        System.out.println(sum(tree));
        for (Object o : new Object[] {11, 1, 2L, "abc", new int[] {4}, new int[0], List.of(5), List.of(), null}) {
            System.out.println("is " + describe(o));
        }
        statements("a", 1, Side.HEADS, Side.HEADS);
        statements(null, 2, Side.TAILS, null);
        statements("", 3, new Edge(), Side.TAILS);
        if (!(tree instanceof Node(Node(Leaf(Number first), var weight, _), _, Leaf<Integer> last))) return;
        System.out.println(first + " " + weight + " " + last + (new Leaf<>(null) instanceof Leaf(Object none) && none == null));
        System.out.println(new StringBuilder(new Leaf<Object>(1) instanceof Leaf(String text) ? text : "no text"));
        try {
            System.out.println(new Broken(1) instanceof Broken(int value) ? value : 0);
        } catch (MatchException e) {
            System.out.println(e.getMessage() + " / " + e.getCause().getMessage());
        }
        try {
            sum(null);
        } catch (NullPointerException e) {
            System.out.println("null selector");
        }
        try {
            sum(new Node<>(null, 1, null));
        } catch (NullPointerException e) {
            System.out.println("null component");
        }
    }
}
