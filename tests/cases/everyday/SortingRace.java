import java.util.*;
import java.util.function.*;

public class SortingRace {
    static long comparisons;

    static <T> void swap(T[] a, int i, int j) { T t = a[i]; a[i] = a[j]; a[j] = t; }
    static <T extends Comparable<T>> boolean less(T a, T b) { comparisons++; return a.compareTo(b) < 0; }

    static <T extends Comparable<T>> void insertion(T[] a) {
        for (int i = 1; i < a.length; i++) for (int j = i; j > 0 && less(a[j], a[j - 1]); j--) swap(a, j, j - 1);
    }

    static <T extends Comparable<T>> void merge(T[] a) {
        if (a.length < 2) return;
        T[] l = Arrays.copyOfRange(a, 0, a.length / 2), r = Arrays.copyOfRange(a, a.length / 2, a.length);
        merge(l);
        merge(r);
        for (int i = 0, j = 0, k = 0; k < a.length; k++) a[k] = j == r.length || i < l.length && !less(r[j], l[i]) ? l[i++] : r[j++];
    }

    public static void main(String[] args) {
        Integer[] data = new Random(99).ints(20, 0, 1000).boxed().toArray(Integer[]::new);
        Map<String, Consumer<Integer[]>> sorts = new LinkedHashMap<>();
        sorts.put("insertion", SortingRace::insertion);
        sorts.put("merge", SortingRace::merge);
        sorts.put("library", a -> Arrays.sort(a, (x, y) -> { comparisons++; return x - y; }));
        sorts.forEach((name, sort) -> {
            Integer[] copy = data.clone();
            comparisons = 0;
            long start = System.nanoTime();
            sort.accept(copy);
            assert System.nanoTime() >= start;
            System.out.format("%-10s%6d %s\n", name, comparisons, Arrays.asList(copy).subList(0, 5));
        });
    }
}
