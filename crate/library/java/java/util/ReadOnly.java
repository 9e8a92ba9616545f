package java.util;

import java.util.function.*;
import jdk.internal.misc.Errors;

//# each t in Collection List Set
//# file ReadOnly$t$
/** An unmodifiable view, which refuses even the changes that would change nothing. */
final class ReadOnly$t$<E> extends Abstract$t$<E> {
    private final $t$<? extends E> inner;
    /** Set for what the {@code of} factories make. */
    boolean rejectsNull;

    ReadOnly$t$($t$<? extends E> inner) { this.inner = Objects.requireNonNull(inner); }
    //# only List Set

    static <E> $t$<E> of(Object... elements) {
        //# only List
        for (Object element : elements) Objects.requireNonNull(element);
        List<E> copy = Arrays.asList((E[]) Arrays.copyOf(elements, elements.length, Object[].class));
        //# end
        //# only Set
        Set<E> copy = new LinkedHashSet<>();
        for (Object element : elements) {
            if (!copy.add((E) Objects.requireNonNull(element))) throw Errors.argument("duplicate element: " + element);
        }
        //# end
        ReadOnly$t$<E> result = new ReadOnly$t$<>(copy);
        result.rejectsNull = true;
        return result;
    }
    //# end

    public int size() { return inner.size(); }
    public boolean contains(Object x) { return inner.contains(rejectsNull ? Objects.requireNonNull(x) : x); }
    public boolean add(E element) { throw Errors.unsupported(); }
    public boolean addAll(Collection<? extends E> other) { throw Errors.unsupported(); }
    public boolean remove(Object element) { throw Errors.unsupported(); }
    public boolean removeAll(Collection<?> other) { throw Errors.unsupported(); }
    public boolean removeIf(Predicate<? super E> filter) { throw Errors.unsupported(); }
    public void clear() { throw Errors.unsupported(); }
    //# only Collection Set
    public Iterator<E> iterator() { return new MappedIterator<E, E>(inner.iterator(), element -> element, false); }
    //# end
    //# only List
    public void sort(Comparator<? super E> order) { throw Errors.unsupported(); }
    public void replaceAll(UnaryOperator<E> operator) { throw Errors.unsupported(); }

    public E get(int index) {
        // The JDK has a class of its own for lists of one or two, with another message.
        if (rejectsNull && (index < 0 || index >= size()) && (size() == 1 || size() == 2)) {
            throw new IndexOutOfBoundsException("Index: " + index + " Size: " + size());
        }
        return inner.get(index);
    }
    //# end
}
//# end
//# file ReadOnlyMap
final class ReadOnlyMap<K, V> extends AbstractMap<K, V> {
    private final Map<K, V> inner;
    private boolean rejectsNull;

    ReadOnlyMap(Map<? extends K, ? extends V> inner) { this.inner = (Map<K, V>) Objects.requireNonNull(inner); }

    /** Takes keys and values by turns. */
    static <K, V> Map<K, V> of(Object... pairs) {
        ReadOnlyMap<K, V> map = new ReadOnlyMap<>(new LinkedHashMap<K, V>());
        map.rejectsNull = true;
        for (int i = 0; i < pairs.length; i += 2) {
            if (map.inner.put((K) map.checked(pairs[i]), (V) map.checked(pairs[i + 1])) != null) {
                throw Errors.argument("duplicate key: " + pairs[i]);
            }
        }
        return map;
    }

    private Object checked(Object key) { return rejectsNull ? Objects.requireNonNull(key) : key; }
    public int size() { return inner.size(); }
    public V get(Object key) { return inner.get(checked(key)); }
    public boolean containsKey(Object key) { return inner.containsKey(checked(key)); }
    public V remove(Object key) { throw Errors.unsupported(); }
    public V putIfAbsent(K key, V value) { throw Errors.unsupported(); }
    public void clear() { throw Errors.unsupported(); }

    public Set<Map.Entry<K, V>> entrySet() {
        return entries(() -> new MappedIterator<Map.Entry<K, V>, Map.Entry<K, V>>(
                inner.entrySet().iterator(), Map.Entry::copyOf, false));
    }
}
