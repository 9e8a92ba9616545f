import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Wildcards {
    static class Pair<A, B> {
        final A first; final B second;
        Pair(A first, B second) { this.first = first; this.second = second; }
        static <A, B> Pair<A, B> of(A a, B b) { return new Pair<>(a, b); }
        Pair<B, A> swap() { return of(second, first); }
        public String toString() { return "(" + first + ", " + second + ")"; }
    }

    static <T> void copy(List<? super T> to, Iterable<? extends T> from) { from.forEach(to::add); }
    static <T extends Number & Comparable<T>> double range(Collection<T> c) { return Collections.max(c).doubleValue() - Collections.min(c).doubleValue(); }

    static <A, B, C> List<C> zip(List<A> a, List<B> b, BiFunction<? super A, ? super B, ? extends C> f) {
        return IntStream.range(0, Math.min(a.size(), b.size())).<C>mapToObj(i -> f.apply(a.get(i), b.get(i))).toList();
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    public static void main(String[] args) {
        List<Object> sink = new ArrayList<>();
        copy(sink, List.of(1, 2.0));
        copy(sink, zip(List.of("a", "b"), List.of(1, 2, 3), Pair::of).stream().map(Pair::swap).toList());
        System.out.println(sink + " " + range(Set.of(3, 9, -4)));
        System.out.println(Stream.iterate(Pair.of(0L, 1L), p -> p.first < 100, p -> Pair.of(p.second, p.first + p.second)).map(p -> p.first).toList());
        List raw = new ArrayList<String>();
        raw.add(7);
        List<String> strings = raw;
        try { System.out.println(strings.get(0).length()); } catch (ClassCastException e) { System.out.println(e.getMessage()); }
    }
}
