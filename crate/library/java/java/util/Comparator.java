package java.util;

import java.util.function.*;

public interface Comparator<T> {
    int compare(T a, T b);
    boolean equals(Object other);
    default Comparator<T> reversed() { return (a, b) -> compare(b, a); }
    static <T extends Comparable<? super T>> Comparator<T> naturalOrder() { return (a, b) -> a.compareTo(b); }
    static <T extends Comparable<? super T>> Comparator<T> reverseOrder() { return (a, b) -> b.compareTo(a); }

    default Comparator<T> thenComparing(Comparator<? super T> other) {
        return (a, b) -> {
            int side = compare(a, b);
            return side != 0 ? side : other.compare(a, b);
        };
    }

    default <U> Comparator<T> thenComparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
        return thenComparing(Comparator.<T, U>comparing(key, order));
    }

    default <U extends Comparable<? super U>> Comparator<T> thenComparing(Function<? super T, ? extends U> key) {
        return thenComparing(Comparator.<T, U>comparing(key));
    }

    static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
        return (a, b) -> order.compare(key.apply(a), key.apply(b));
    }

    static <T, U extends Comparable<? super U>> Comparator<T> comparing(Function<? super T, ? extends U> key) {
        return (a, b) -> key.apply(a).compareTo(key.apply(b));
    }
    //# each int long double

    default Comparator<T> thenComparing$T$(To$T$Function<? super T> key) {
        return thenComparing(Comparator.<T>comparing$T$(key));
    }

    static <T> Comparator<T> comparing$T$(To$T$Function<? super T> key) {
        return (a, b) -> $Box$.compare(key.applyAs$T$(a), key.applyAs$T$(b));
    }
    //# end
    //# each End:side in First:-1 Last:1

    static <T> Comparator<T> nulls$End$(Comparator<? super T> order) {
        return (a, b) -> {
            if (a == null || b == null) return a == b ? 0 : a == null ? $side$ : -($side$);
            return order == null ? 0 : order.compare(a, b);
        };
    }
    //# end
}
