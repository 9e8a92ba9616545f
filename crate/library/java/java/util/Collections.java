package java.util;

import java.util.random.RandomGenerator;
import jdk.internal.misc.Errors;
import jdk.internal.util.*;

public final class Collections {
    private Collections() {}

    static <T> Comparator<T> orNatural(Comparator<T> order) {
        return order != null ? order : (a, b) -> ((Comparable<T>) a).compareTo(b);
    }

    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T> Comparator<T> reverseOrder() { return (a, b) -> ((Comparable<T>) b).compareTo(a); }
    public static <T> Comparator<T> reverseOrder(Comparator<T> c) { return c == null ? reverseOrder() : c.reversed(); }
    public static void shuffle(List<?> list) { shuffle(list, new Random()); }
    public static void shuffle(List<?> list, Random random) { shuffle(list, (RandomGenerator) random); }
    public static <T> void fill(List<? super T> list, T value) { ((List<T>) list).replaceAll(old -> value); }
    public static <T> Set<T> emptySet() { return new ReadOnlySet<>(new HashSet<T>()); }
    public static <K, V> Map<K, V> emptyMap() { return new ReadOnlyMap<>(new HashMap<K, V>()); }
    public static <T> Iterator<T> emptyIterator() { return Collections.<T>emptyList().iterator(); }
    public static <T> List<T> singletonList(T element) { return nCopies(1, element); }
    public static <T> Set<T> singleton(T element) { return new ReadOnlySet<>(new HashSet<>(singletonList(element))); }
    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) { return new ReadOnlyMap<>(map); }
    public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new LockedMap<>(map); }
    public static <E> Set<E> newSetFromMap(Map<E, Boolean> map) { return new MapSet<>(map); }
    public static <T> Enumeration<T> emptyEnumeration() { return enumeration(emptyList()); }
    //# each Kind in Sorted Navigable
    public static <T> $Kind$Set<T> unmodifiable$Kind$Set($Kind$Set<T> set) { return TreeSet.readOnly(set); }

    public static <K, V> $Kind$Map<K, V> unmodifiable$Kind$Map($Kind$Map<K, ? extends V> map) {
        return TreeMap.readOnly(map);
    }
    //# end
    //# each Kind in Collection List Set
    public static <T> $Kind$<T> unmodifiable$Kind$($Kind$<? extends T> c) { return new ReadOnly$Kind$<>(c); }
    public static <T> $Kind$<T> synchronized$Kind$($Kind$<T> c) { return new Locked$Kind$<>(c); }
    //# end

    public static int lastIndexOfSubList(List<?> list, List<?> part) {
        int at = indexOfSubList(list.reversed(), part.reversed());
        return at < 0 ? -1 : list.size() - part.size() - at;
    }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        Map<K, V> map = new HashMap<>();
        map.put(key, value);
        return new ReadOnlyMap<>(map);
    }

    public static <T> List<T> emptyList() {
        return new ReadOnlyList<>(new AbstractList<T>() {
            public int size() { return 0; }
            public T get(int index) { throw new IndexOutOfBoundsException("Index: " + index); }
        });
    }

    public static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw Errors.argument("List length = " + count);
        Object[] copies = new Object[count];
        Arrays.fill(copies, element);
        return new ReadOnlyList<>(Arrays.asList((T[]) copies));
    }

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return binarySearch((List<T>) list, key, null);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        order = orNatural(order);
        int low = 0;
        for (int high = list.size() - 1; low <= high; ) {
            int middle = low + high >>> 1, side = order.compare(list.get(middle), key);
            if (side == 0) return middle;
            if (side < 0) low = middle + 1;
            else high = middle - 1;
        }
        return ~low;
    }

    public static void swap(List<?> list, int i, int j) {
        List<Object> any = (List<Object>) list;
        any.set(i, any.set(j, any.get(i)));
    }

    public static void reverse(List<?> list) {
        for (int i = 0, j = list.size() - 1; i < j; i++, j--) swap(list, i, j);
    }

    public static void shuffle(List<?> list, RandomGenerator random) {
        for (int i = list.size(); i > 1; i--) swap(list, i - 1, random.nextInt(i));
    }

    public static void rotate(List<?> list, int distance) {
        Object[] old = list.toArray();
        for (int i = 0; i < old.length; i++) {
            ((List<Object>) list).set(Math.floorMod((long) i + distance, old.length), old[i]);
        }
    }

    public static <T> void copy(List<? super T> target, List<? extends T> source) {
        if (source.size() > target.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
        for (int i = 0; i < source.size(); i++) target.set(i, source.get(i));
    }
    //# each pick:beats in min:< max:>

    public static <T extends Object & Comparable<? super T>> T $pick$(Collection<? extends T> c) {
        return $pick$(c, null);
    }

    public static <T> T $pick$(Collection<? extends T> c, Comparator<? super T> order) {
        order = orNatural(order);
        Iterator<? extends T> each = c.iterator();
        T best = each.next();
        while (each.hasNext()) {
            T element = each.next();
            if (order.compare(element, best) $beats$ 0) best = element;
        }
        return best;
    }
    //# end

    public static int frequency(Collection<?> c, Object element) {
        int count = 0;
        for (Iterator<?> each = c.iterator(); AbstractCollection.seek(each, element); ) count++;
        return count;
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) { return a.stream().noneMatch(b::contains); }

    public static <T> boolean addAll(Collection<? super T> c, T... elements) {
        boolean changed = false;
        for (T element : elements) changed |= c.add(element);
        return changed;
    }

    public static <T> boolean replaceAll(List<T> list, T old, T value) {
        boolean found = list.contains(old);
        list.replaceAll(element -> Objects.equals(old, element) ? value : element);
        return found;
    }

    public static int indexOfSubList(List<?> list, List<?> part) {
        for (int i = 0; i + part.size() <= list.size(); i++) {
            if (part.equals(list.subList(i, i + part.size()))) return i;
        }
        return -1;
    }

    public static <T> Enumeration<T> enumeration(Collection<T> c) {
        Iterator<T> each = c.iterator();
        return new Enumeration<T>() {
            public boolean hasMoreElements() { return each.hasNext(); }
            public T nextElement() { return each.next(); }
        };
    }

    public static <T> ArrayList<T> list(Enumeration<T> elements) {
        ArrayList<T> list = new ArrayList<>();
        while (elements.hasMoreElements()) list.add(elements.nextElement());
        return list;
    }
}
