import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.*;

/** Lambdas and every form of method reference. */
public class Lambdas {
    interface Marker { }
    interface Source { Object get(); }
    interface Text { String get(); }
    interface Both extends Source, Text { }
    interface Greeter {
        String name();
        default Supplier<String> greeting() { return () -> "hi " + name() + secret(); }
        private String secret() { return "!"; }
        static Greeter of(String name) { return () -> name; }
    }

    static class Parent {
        final IntSupplier given;
        Parent(IntSupplier given) { this.given = given; }
        String who() { return "parent"; }
    }

    static class Child extends Parent {
        static final Supplier<String> FIRST = () -> "static";
        int field = 3;
        final IntUnaryOperator scale = x -> x * field;
        Child(int n) { super(() -> n + 1); }
        Child() { this(0); Runnable bump = () -> field++; bump.run(); }
        @Override String who() { return "child"; }
        private String hidden(int n) { return "h" + n; }
        class Part { Part(String label) { field += label.length(); } }

        String all() {
            Supplier<String> up = super::who, own = this::who, inLambda = () -> super.who();
            IntFunction<String> hidden = this::hidden;
            Function<String, Part> part = Part::new;
            part.apply("ab");
            return up.get() + own.get() + inLambda.get() + hidden.apply(field) + scale.applyAsInt(2) + given.getAsInt();
        }
    }

    static String join(String... parts) { return String.join("-", parts); }
    static <T> T same(T value) { return value; }

    public static void main(String[] args) {
        int a = args.length + 1;
        long b = 2;
        List<String> seen = new ArrayList<>();
        Function<Integer, Function<Integer, LongSupplier>> curried = x -> y -> () -> b * y + a * x;
        Consumer<String> drop = seen::add, dropInLambda = s -> seen.add(s + a);
        drop.andThen(dropInLambda).accept("s");
        IntBinaryOperator block = (final int x, int y) -> {
            List<Integer> both = List.of(x, y);
            try {
                return both.get(0) / y;
            } catch (ArithmeticException e) {
                return a;
            }
        };
        System.out.println(curried.apply(3).apply(4).getAsLong() + " " + seen + block.applyAsInt(1, 0) + new Child().all() + Child.FIRST.get());

        Function<String, Integer> length = String::length, parse = Integer::parseInt;
        ToLongFunction<Integer> widen = Lambdas::same;
        BiFunction<String, String, String> varargs = Lambdas::join, bound = "%s/%s"::formatted;
        IntFunction<int[][]> arrays = int[][]::new;
        UnaryOperator<int[]> copy = int[]::clone;
        Supplier<List<String>> lists = ArrayList::new;
        Predicate<List<String>> empty = List::isEmpty;
        Function<Marker, String> show = Object::toString;
        System.out.println(length.apply("abc") + parse.apply("4") + widen.applyAsLong(5) + varargs.apply("a", "b") + bound.apply("c", "d"));
        System.out.println(arrays.apply(2).length + Arrays.toString(copy.apply(new int[] {1})) + empty.test(lists.get()));

        Runnable marked = (Runnable & Marker) () -> { };
        Both both = () -> "both";
        Supplier<Object> withClass = () -> new Object() {
            @Override public String toString() {
                Supplier<String> inner = () -> "in" + b + a;
                return inner.get();
            }
        };
        System.out.println((marked instanceof Marker) + " " + ((Source) both).get() + withClass.get() + Greeter.of("you").greeting().get());
        try {
            String none = null;
            Supplier<String> early = none::trim;
        } catch (NullPointerException e) {
            System.out.println("null receiver");
        }
    }
}
