package java.util;

import java.lang.reflect.Array;
import java.util.function.*;
import java.util.stream.*;
import jdk.internal.gpu.Sumatra;
import jdk.internal.misc.Errors;
import jdk.internal.util.Snapshot;

public final class Arrays {
    private Arrays() {}

    private static final class ArrayList<E> extends AbstractList<E> implements RandomAccess {
        private final E[] array;

        ArrayList(E[] array) { this.array = Objects.requireNonNull(array); }

        public int size() { return array.length; }
        public E get(int index) { return array[index]; }
        public Object[] toArray() { return copyOf(array, array.length, Object[].class); }
        public Iterator<E> iterator() { return new Snapshot<>(array, null); }

        public E set(int index, E element) {
            E old = array[index];
            array[index] = element;
            return old;
        }
    }

    public static <T> List<T> asList(T... elements) { return new ArrayList<>(elements); }

    private static void checkRange(int length, int from, int to) {
        if (from > to) throw Errors.argument("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0 || to > length) throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }

    private static int count(int from, int to) {
        if (from > to) throw Errors.argument(from + " > " + to);
        return to - from;
    }

    private static Object copy(Object source, int length, int from, Object target, int count) {
        System.arraycopy(source, from, target, 0, length - from < count ? length - from : count);
        return target;
    }

    public static <T> T[] copyOf(T[] original, int length) {
        return (T[]) copyOf(original, length, original.getClass());
    }

    public static <T, U> T[] copyOf(U[] original, int length, Class<? extends T[]> type) {
        return (T[]) copy(original, original.length, 0, Array.newInstance(type.getComponentType(), length), length);
    }

    public static <T> T[] copyOfRange(T[] original, int from, int to) {
        return (T[]) copy(original, original.length, from, copyOf(copyOf(original, 0), count(from, to)), to - from);
    }
    //# each boolean byte char short int long float double

    public static $t$[] copyOf($t$[] original, int length) {
        return ($t$[]) copy(original, original.length, 0, new $t$[length], length);
    }

    public static $t$[] copyOfRange($t$[] original, int from, int to) {
        return ($t$[]) copy(original, original.length, from, new $t$[count(from, to)], to - from);
    }
    //# end
    //# each t:Box:same in boolean:Boolean:x==y byte:Byte:x==y char:Character:x==y short:Short:x==y int:Integer:x==y
    //# and long:Long:x==y float:Float:Float.compare(x,y)==0 double:Double:Double.compare(x,y)==0
    //# and Object:Objects:Objects.equals(x,y)

    public static void fill($t$[] a, $t$ value) { fill(a, 0, a.length, value); }
    public static boolean equals($t$[] a, $t$[] b) { return a == b || a != null && b != null && mismatch(a, b) < 0; }

    public static void fill($t$[] a, int from, int to, $t$ value) {
        checkRange(a.length, from, to);
        int done = to - from < 32 ? to : from + 32;
        for (int i = from; i < done; i++) a[i] = value;
        if (done < to) spread(a, from, done, to);
    }

    public static boolean equals($t$[] a, int aFrom, int aTo, $t$[] b, int bFrom, int bTo) {
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }

    public static int mismatch($t$[] a, $t$[] b) {
        int common = a.length < b.length ? a.length : b.length;
        for (int i = 0; i < common; i++) {
            $t$ x = a[i], y = b[i];
            if (!($same$)) return i;
        }
        return a.length == b.length ? -1 : common;
    }

    public static int hashCode($t$[] a) {
        if (a == null) return 0;
        int hash = 1;
        for ($t$ x : a) hash = 31 * hash + $Box$.hashCode(x);
        return hash;
    }

    public static String toString($t$[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) (i == 0 ? text : text.append(", ")).append(a[i]);
        return text.append(']').toString();
    }
    //# end

    /** Repeats the start of a range over the rest of it, doubling the copy each time. */
    private static void spread(Object array, int from, int done, int to) {
        for (int count; done < to; done += count) {
            count = done - from < to - done ? done - from : to - done;
            System.arraycopy(array, from, array, done, count);
        }
    }
    //# each byte char short int long float double

    public static void sort($t$[] a) { Quicksort.sort(a, 0, a.length); }
    public static void parallelSort($t$[] a) { sort(a); }
    public static int binarySearch($t$[] a, $t$ key) { return binarySearch(a, 0, a.length, key); }

    public static void sort($t$[] a, int from, int to) {
        checkRange(a.length, from, to);
        Quicksort.sort(a, from, to);
    }

    public static int binarySearch($t$[] a, int from, int to, $t$ key) {
        checkRange(a.length, from, to);
        for (to--; from <= to; ) {
            int middle = from + to >>> 1, side = $Box$.compare(a[middle], key);
            if (side == 0) return middle;
            if (side < 0) from = middle + 1;
            else to = middle - 1;
        }
        return ~from;
    }

    public static int compare($t$[] a, $t$[] b) {
        int at = mismatch(a, b);
        return at < 0 || at == a.length || at == b.length ? a.length - b.length : $Box$.compare(a[at], b[at]);
    }
    //# end

    public static void sort(Object[] a) { sort(a, 0, a.length, null); }
    public static void sort(Object[] a, int from, int to) { sort(a, from, to, null); }
    public static <T> void sort(T[] a, Comparator<? super T> order) { sort(a, 0, a.length, order); }
    public static <T extends Comparable<? super T>> void parallelSort(T[] a) { sort(a); }
    public static <T> void parallelSort(T[] a, Comparator<? super T> order) { sort(a, order); }
    public static int binarySearch(Object[] a, Object key) { return binarySearch(a, key, null); }

    public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
        checkRange(a.length, from, to);
        Mergesort.sort(a, from, to, Collections.orNatural(order));
    }

    public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
        return Collections.binarySearch(asList(a), key, order);
    }

    public static int binarySearch(Object[] a, int from, int to, Object key) {
        return binarySearch(a, from, to, key, null);
    }

    public static <T> int binarySearch(T[] a, int from, int to, T key, Comparator<? super T> order) {
        int at = Collections.binarySearch(asList(a).subList(from, to), key, order);
        return at < 0 ? at - from : at + from;
    }

    public static <T extends Comparable<? super T>> int compare(T[] a, T[] b) {
        return compare(a, b, Comparator.nullsFirst(Comparator.<T>naturalOrder()));
    }

    public static <T> int compare(T[] a, T[] b, Comparator<? super T> order) {
        for (int i = 0, side; i < a.length && i < b.length; i++) {
            if ((side = order.compare(a[i], b[i])) != 0) return side;
        }
        return a.length - b.length;
    }
    //# each t:T:G:Generator:apply:combine in int:Int::IntUnaryOperator:applyAsInt:applyAsInt
    //# and long:Long::IntToLongFunction:applyAsLong:applyAsLong
    //# and double:Double::IntToDoubleFunction:applyAsDouble:applyAsDouble
    //# and T::<T>:IntFunction<?~extends~T>:apply:apply

    public static $G$ $T$Stream$G$ stream($t$[] a) { return stream(a, 0, a.length); }

    public static $G$ $T$Stream$G$ stream($t$[] a, int from, int to) {
        if (from > to) throw new ArrayIndexOutOfBoundsException("origin(" + from + ") > fence(" + to + ")");
        checkRange(a.length, from, to);
        //# only T
        return new ObjectPipeline<T>(from, to, i -> a[i]);
        //# end
        //# only int long double
        return new $T$Pipeline(from, to, i -> a[i]);
        //# end
    }

    public static $G$ void setAll($t$[] a, $Generator$ generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.$apply$(i);
    }

    public static $G$ void parallelSetAll($t$[] a, $Generator$ generator) {
        if (a.length > 0) Sumatra.launch(0, a.length, i -> a[i] = generator.$apply$(i));
    }

    public static $G$ void parallelPrefix($t$[] a, $T$BinaryOperator$G$ operator) {
        for (int i = 1; i < a.length; i++) a[i] = operator.$combine$(a[i - 1], a[i]);
    }
    //# end

    /** The elements of an array of any type, boxed, or null for anything else. */
    private static Object[] boxed(Object x) {
        if (x instanceof Object[]) return (Object[]) x;
        if (x == null || !x.getClass().isArray()) return null;
        Object[] elements = new Object[Array.getLength(x)];
        for (int i = 0; i < elements.length; i++) elements[i] = Array.get(x, i);
        return elements;
    }

    public static boolean deepEquals(Object[] a, Object[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) {
            Object[] x = boxed(a[i]), y = boxed(b[i]);
            if (!(x != null && y != null ? deepEquals(x, y) : Objects.equals(a[i], b[i]))) return false;
        }
        return true;
    }

    public static int deepHashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object x : a) hash = 31 * hash + (boxed(x) != null ? deepHashCode(boxed(x)) : Objects.hashCode(x));
        return hash;
    }

    public static String deepToString(Object[] a) { return deepText(a, new java.util.ArrayList<>()); }

    private static String deepText(Object x, List<Object> enclosing) {
        Object[] elements = boxed(x);
        if (elements == null) return String.valueOf(x);
        if (enclosing.contains(x)) return "[...]";
        enclosing.add(x);
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object element : elements) text.add(deepText(element, enclosing));
        enclosing.removeLast();
        return text.toString();
    }
}
