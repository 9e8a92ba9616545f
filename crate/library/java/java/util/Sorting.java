package java.util;

//# file Quicksort
final class Quicksort {
    private static final int SHORT = 12;

    private Quicksort() {}
    //# each byte char short int long float double

    static void sort($t$[] a, int from, int to) {
        //# only float double
        // NaN goes last and -0.0 before 0.0, which the comparisons below cannot see.
        int negativeZeros = 0;
        for (int i = to - 1; i >= from; i--) {
            $t$ x = a[i];
            if (x != x) {
                a[i] = a[--to];
                a[to] = x;
            } else if (x == 0 && 1 / x < 0) {
                a[i] = 0;
                negativeZeros++;
            }
        }
        //# end
        partition(a, from, to - 1, 0);
        //# only float double
        for (int i = from; negativeZeros > 0; i++) {
            if (a[i] == 0 && negativeZeros-- > 0) a[i] = -0f;
        }
        //# end
    }

    /** The pivot is drawn from a seeded sequence, so that no everyday pattern is slow. */
    private static void partition($t$[] a, int low, int high, int seed) {
        while (high - low > SHORT) {
            seed = seed * 1664525 + 1013904223;
            $t$ pivot = a[low + (seed >>> 4) % (high - low)];
            int i = low, j = high;
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i > j) break;
                $t$ x = a[i];
                a[i++] = a[j];
                a[j--] = x;
            }
            partition(a, low, j, ~seed);
            low = i;
        }
        for (int i = low + 1; i <= high; i++) {
            $t$ x = a[i];
            int j = i;
            for (; j > low && a[j - 1] > x; j--) a[j] = a[j - 1];
            a[j] = x;
        }
    }
    //# end
}
//# file Mergesort
/** Stable. On a short array it makes the same comparisons as the JDK, which a faulty comparator would reveal. */
final class Mergesort {
    private static final int SHORT = 32;

    private Mergesort() {}

    static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
        if (to - from < SHORT) {
            if (to - from > 1) insertAfterRun(a, from, to, order);
            return;
        }
        int middle = from + to >>> 1;
        sort(a, from, middle, order);
        sort(a, middle, to, order);
        if (order.compare(a[middle], a[middle - 1]) >= 0) return;
        T[] left = (T[]) new Object[middle - from];
        System.arraycopy(a, from, left, 0, left.length);
        int i = 0;
        while (i < left.length && middle < to) {
            a[from++] = order.compare(a[middle], left[i]) < 0 ? a[middle++] : left[i++];
        }
        System.arraycopy(left, i, a, from, left.length - i);
    }

    private static <T> void insertAfterRun(T[] a, int from, int to, Comparator<? super T> order) {
        boolean falling = order.compare(a[from + 1], a[from]) < 0;
        int end = from + 2;
        while (end < to && order.compare(a[end], a[end - 1]) < 0 == falling) end++;
        for (int i = from, j = end - 1; falling && i < j; ) {
            T x = a[i];
            a[i++] = a[j];
            a[j--] = x;
        }
        for (; end < to; end++) {
            T x = a[end];
            int low = from;
            for (int high = end; low < high; ) {
                int middle = low + high >>> 1;
                if (order.compare(x, a[middle]) < 0) high = middle;
                else low = middle + 1;
            }
            System.arraycopy(a, low, a, low + 1, end - low);
            a[low] = x;
        }
    }
}
