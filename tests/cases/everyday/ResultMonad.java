import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class ResultMonad {
    sealed interface Result<T> {
        record Ok<T>(T value) implements Result<T> {}
        record Err<T>(Exception error) implements Result<T> {}

        static <T> Result<T> of(Callable<? extends T> c) {
            try { return new Ok<>(c.call()); } catch (Exception e) { return new Err<>(e); }
        }

        default <U> Result<U> map(Function<? super T, ? extends U> f) {
            return switch (this) {
                case Ok<T>(T v) -> of(() -> f.apply(v));
                case Err<T>(Exception e) -> new Err<>(e);
            };
        }
    }

    @FunctionalInterface interface TriFunction<A, B, C, R> { R apply(A a, B b, C c); }

    static <A, B> Function<A, B> memoize(Function<A, B> f) {
        Map<A, B> cache = new HashMap<>();
        return a -> cache.computeIfAbsent(a, f);
    }

    public static void main(String[] args) {
        for (String s : List.of("20", "0", "x")) System.out.println(Result.of(() -> Integer.valueOf(s)).map(n -> 100 / n).map(Integer::toOctalString));
        Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;
        UnaryOperator<Integer> twice = n -> n * 2;
        TriFunction<String, Integer, Integer, String> cut = String::substring;
        Function<Integer, Integer> noisy = memoize(n -> { System.out.print("computing "); return n * n; });
        System.out.println(add.apply(3).andThen(twice).compose(noisy).apply(4) + " " + noisy.apply(4) + " " + cut.apply("monad", 1, 3));
    }
}
