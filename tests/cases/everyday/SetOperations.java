import java.util.*;
import java.util.stream.*;

public class SetOperations {
    static <T> Set<Set<T>> powerSet(Set<T> s) {
        Set<Set<T>> result = new HashSet<>();
        result.add(new HashSet<>());
        for (T x : s) for (Set<T> old : new ArrayList<>(result)) {
            Set<T> with = new HashSet<>(old);
            with.add(x);
            result.add(with);
        }
        return result;
    }

    public static void main(String[] args) {
        Set<Integer> a = Stream.of(100, 17, 33, -4, 1, 65).collect(Collectors.toSet()), b = new HashSet<>(Arrays.asList(1, 17, 49, 2));
        Set<Integer> union = new HashSet<>(a), both = new LinkedHashSet<>(a);
        union.addAll(b);
        both.retainAll(b);
        NavigableSet<Integer> sorted = new TreeSet<>(union);
        System.out.println(a + " " + union + " " + both + " " + Collections.disjoint(a, b) + " " + union.containsAll(b));
        System.out.println(sorted.headSet(17, true) + " " + sorted.subSet(2, 65).reversed() + " " + sorted.ceiling(50) + " " + sorted.descendingIterator().next());
        System.out.println(powerSet(new TreeSet<>(List.of('x', 'y', 'z'))));
    }
}
