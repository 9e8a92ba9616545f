import java.util.*;
import java.util.function.*;

public class ImmutableList {
    sealed interface Seq<T> {
        record Nil<T>() implements Seq<T> {}
        record Cons<T>(T head, Seq<T> tail) implements Seq<T> {}

        @SafeVarargs static <T> Seq<T> of(T... xs) {
            Seq<T> s = new Nil<>();
            for (T x : Arrays.asList(xs).reversed()) s = new Cons<>(x, s);
            return s;
        }

        default <R> R fold(R zero, BiFunction<T, R, R> f) { return this instanceof Cons<T>(var h, var t) ? f.apply(h, t.fold(zero, f)) : zero; }
        default <R> Seq<R> map(Function<T, R> f) { return this.<Seq<R>>fold(new Nil<>(), (x, r) -> new Cons<>(f.apply(x), r)); }
    }

    static final class Lazy<T> implements Supplier<T> {
        private Supplier<T> source; private T value;
        Lazy(Supplier<T> source) { this.source = source; }
        public synchronized T get() { if (source != null) { value = source.get(); source = null; } return value; }
    }

    public static void main(String[] args) {
        Seq<Integer> s = Seq.of("a", "bb", "ccc").map(String::length);
        Supplier<Integer> sum = new Lazy<>(() -> { System.out.println("summing"); return s.fold(0, Integer::sum); });
        System.out.println(s + " " + s.equals(Seq.of(1, 2, 3)) + " " + s.hashCode() + " " + (sum.get() + sum.get()));
    }
}
