package java.util;

import java.util.function.Supplier;
import jdk.internal.misc.Errors;

public final class Objects {
    private Objects() {}

    public static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }

    public static boolean deepEquals(Object a, Object b) {
        return Arrays.deepEquals(new Object[] {a}, new Object[] {b});
    }

    public static int hashCode(Object x) { return x == null ? 0 : x.hashCode(); }
    public static String toString(Object x) { return String.valueOf(x); }
    public static String toString(Object x, String fallback) { return x == null ? fallback : x.toString(); }
    public static <T> int compare(T a, T b, Comparator<? super T> order) { return a == b ? 0 : order.compare(a, b); }
    public static boolean isNull(Object x) { return x == null; }
    public static boolean nonNull(Object x) { return x != null; }

    public static <T> T requireNonNullElse(T x, T fallback) {
        return x != null ? x : requireNonNull(fallback, "defaultObj");
    }

    public static int hash(Object... values) { return Arrays.hashCode(values); }

    public static <T> T requireNonNull(T x) {
        if (x == null) throw new NullPointerException();
        return x;
    }
    //# each Message:text in String:message Supplier<String>:message.get()

    public static <T> T requireNonNull(T x, $Message$ message) {
        if (x == null) throw new NullPointerException($text$);
        return x;
    }
    //# end

    public static <T> T requireNonNullElseGet(T x, Supplier<? extends T> fallback) {
        return x != null ? x : requireNonNull(fallback.get(), "supplier.get()");
    }
    //# each int long

    public static $t$ checkIndex($t$ index, $t$ length) {
        if (index < 0 || index >= length) throw Errors.index(index, length);
        return index;
    }
    //# end

    public static int checkFromToIndex(int from, int to, int length) {
        if (from >= 0 && from <= to && to <= length) return from;
        throw new IndexOutOfBoundsException(Errors.rangeText(from, to, length));
    }

    public static int checkFromIndexSize(int from, int count, int length) {
        if (from >= 0 && count >= 0 && count <= length - from) return from;
        throw new IndexOutOfBoundsException(Errors.countText(from, count, length));
    }
}
