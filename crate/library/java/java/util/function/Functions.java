package java.util.function;

import java.util.*;

//# file Supplier
public interface Supplier<T> {
    T get();
}
//# file Consumer
public interface Consumer<T> {
    void accept(T t);

    default Consumer<T> andThen(Consumer<? super T> after) {
        return t -> {
            accept(t);
            after.accept(t);
        };
    }
}
//# file BiConsumer
public interface BiConsumer<T, U> {
    void accept(T t, U u);

    default BiConsumer<T, U> andThen(BiConsumer<? super T, ? super U> after) {
        return (t, u) -> {
            accept(t, u);
            after.accept(t, u);
        };
    }
}
//# file Function
public interface Function<T, R> {
    R apply(T t);
    default <V> Function<V, R> compose(Function<? super V, ? extends T> before) { return v -> apply(before.apply(v)); }
    default <V> Function<T, V> andThen(Function<? super R, ? extends V> after) { return t -> after.apply(apply(t)); }
    static <T> Function<T, T> identity() { return t -> t; }
}
//# file BiFunction
public interface BiFunction<T, U, R> {
    R apply(T t, U u);

    default <V> BiFunction<T, U, V> andThen(Function<? super R, ? extends V> after) {
        return (t, u) -> after.apply(apply(t, u));
    }
}
//# file UnaryOperator
public interface UnaryOperator<T> extends Function<T, T> {
    static <T> UnaryOperator<T> identity() { return t -> t; }
}
//# file BinaryOperator
public interface BinaryOperator<T> extends BiFunction<T, T, T> {
    static <T> BinaryOperator<T> minBy(Comparator<? super T> c) { return (a, b) -> c.compare(a, b) <= 0 ? a : b; }
    static <T> BinaryOperator<T> maxBy(Comparator<? super T> c) { return (a, b) -> c.compare(a, b) >= 0 ? a : b; }
}
//# file Predicate
public interface Predicate<T> {
    boolean test(T t);
    default Predicate<T> and(Predicate<? super T> other) { return t -> test(t) && other.test(t); }
    default Predicate<T> or(Predicate<? super T> other) { return t -> test(t) || other.test(t); }
    default Predicate<T> negate() { return t -> !test(t); }
    static <T> Predicate<T> isEqual(Object target) { return t -> Objects.equals(target, t); }
    static <T> Predicate<T> not(Predicate<? super T> target) { return (Predicate<T>) target.negate(); }
}
//# file BiPredicate
public interface BiPredicate<T, U> {
    boolean test(T t, U u);
    default BiPredicate<T, U> and(BiPredicate<? super T, ? super U> p) { return (t, u) -> test(t, u) && p.test(t, u); }
    default BiPredicate<T, U> or(BiPredicate<? super T, ? super U> p) { return (t, u) -> test(t, u) || p.test(t, u); }
    default BiPredicate<T, U> negate() { return (t, u) -> !test(t, u); }
}
//# each boolean int long double
//# file $T$Supplier
public interface $T$Supplier {
    $t$ getAs$T$();
}
//# end
//# each int long double
//# file $T$Consumer
public interface $T$Consumer {
    void accept($t$ value);

    default $T$Consumer andThen($T$Consumer after) {
        return x -> {
            accept(x);
            after.accept(x);
        };
    }
}
//# file $T$Function
public interface $T$Function<R> {
    R apply($t$ value);
}
//# file $T$Predicate
public interface $T$Predicate {
    boolean test($t$ value);
    default $T$Predicate and($T$Predicate other) { return x -> test(x) && other.test(x); }
    default $T$Predicate or($T$Predicate other) { return x -> test(x) || other.test(x); }
    default $T$Predicate negate() { return x -> !test(x); }
}
//# file $T$UnaryOperator
public interface $T$UnaryOperator {
    $t$ applyAs$T$($t$ operand);
    default $T$UnaryOperator compose($T$UnaryOperator before) { return before.andThen(this); }
    default $T$UnaryOperator andThen($T$UnaryOperator after) { return x -> after.applyAs$T$(applyAs$T$(x)); }
    static $T$UnaryOperator identity() { return x -> x; }
}
//# file $T$BinaryOperator
public interface $T$BinaryOperator {
    $t$ applyAs$T$($t$ left, $t$ right);
}
//# file To$T$Function
public interface To$T$Function<T> {
    $t$ applyAs$T$(T value);
}
//# file To$T$BiFunction
public interface To$T$BiFunction<T, U> {
    $t$ applyAs$T$(T t, U u);
}
//# file Obj$T$Consumer
public interface Obj$T$Consumer<T> {
    void accept(T t, $t$ value);
}
//# end
//# each t:T:u:U in int:Int:long:Long int:Int:double:Double long:Long:int:Int long:Long:double:Double
//# and double:Double:int:Int double:Double:long:Long
//# file $T$To$U$Function
public interface $T$To$U$Function {
    $u$ applyAs$U$($t$ value);
}
//# end
