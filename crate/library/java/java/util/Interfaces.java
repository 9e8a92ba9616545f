package java.util;

import java.util.function.*;
import java.util.stream.*;

//# file RandomAccess
public interface RandomAccess {}
//# file EventListener
public interface EventListener {}
//# file Enumeration
public interface Enumeration<E> {
    boolean hasMoreElements();
    E nextElement();
    default Iterator<E> asIterator() { return Collections.list(this).iterator(); }
}
//# file Iterator
public interface Iterator<E> {
    boolean hasNext();
    E next();
    default void remove() { throw new UnsupportedOperationException("remove"); }

    default void forEachRemaining(Consumer<? super E> action) {
        while (hasNext()) action.accept(next());
    }
}
//# file ListIterator
public interface ListIterator<E> extends Iterator<E> {
    boolean hasPrevious();
    E previous();
    int nextIndex();
    int previousIndex();
    void remove();
    void set(E element);
    void add(E element);
}
//# file PrimitiveIterator
public interface PrimitiveIterator<T, C> extends Iterator<T> {
    //# each int long double
    interface Of$T$ extends PrimitiveIterator<$Box$, $T$Consumer> {
        $t$ next$T$();
        default $Box$ next() { return next$T$(); }

        default void forEachRemaining($T$Consumer action) {
            while (hasNext()) action.accept(next$T$());
        }
    }
    //# end
}
//# file Collection
public interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object element);
    boolean containsAll(Collection<?> other);
    Object[] toArray();
    <T> T[] toArray(T[] array);
    boolean add(E element);
    boolean addAll(Collection<? extends E> other);
    boolean remove(Object element);
    boolean removeAll(Collection<?> other);
    boolean retainAll(Collection<?> other);
    void clear();
    boolean equals(Object other);
    int hashCode();
    default <T> T[] toArray(IntFunction<T[]> generator) { return toArray(generator.apply(0)); }
    default Stream<E> stream() { return new ObjectPipeline<>(this); }
    default Stream<E> parallelStream() { return stream().parallel(); }

    default boolean removeIf(Predicate<? super E> filter) {
        boolean changed = false;
        for (Iterator<E> each = iterator(); each.hasNext(); ) {
            if (filter.test(each.next())) {
                each.remove();
                changed = true;
            }
        }
        return changed;
    }
}
//# file SequencedCollection
public interface SequencedCollection<E> extends Collection<E> {
    SequencedCollection<E> reversed();
    default void addFirst(E element) { throw new UnsupportedOperationException(); }
    default void addLast(E element) { throw new UnsupportedOperationException(); }
    default E getFirst() { return iterator().next(); }
    default E getLast() { return reversed().iterator().next(); }
    default E removeFirst() { return AbstractCollection.take(iterator()); }
    default E removeLast() { return AbstractCollection.take(reversed().iterator()); }
}
//# file Queue
public interface Queue<E> extends Collection<E> {
    boolean offer(E element);
    E remove();
    E poll();
    E element();
    E peek();
}
//# file Deque
public interface Deque<E> extends Queue<E>, SequencedCollection<E> {
    //# each End in First Last
    void add$End$(E element);
    boolean offer$End$(E element);
    E remove$End$();
    E poll$End$();
    E get$End$();
    E peek$End$();
    boolean remove$End$Occurrence(Object element);
    //# end
    void push(E element);
    E pop();
    Iterator<E> descendingIterator();

    /** A copy, where the JDK gives a view. */
    default Deque<E> reversed() {
        Deque<E> copy = new LinkedList<>();
        for (E element : this) copy.addFirst(element);
        return copy;
    }
}
//# file SequencedSet
public interface SequencedSet<E> extends SequencedCollection<E>, Set<E> {
    SequencedSet<E> reversed();
}
//# file SortedSet
public interface SortedSet<E> extends SequencedSet<E> {
    Comparator<? super E> comparator();
    SortedSet<E> subSet(E from, E to);
    SortedSet<E> headSet(E to);
    SortedSet<E> tailSet(E from);
    E first();
    E last();
    SortedSet<E> reversed();
}
//# file NavigableSet
public interface NavigableSet<E> extends SortedSet<E> {
    //# each near in lower floor ceiling higher
    E $near$(E element);
    //# end
    E pollFirst();
    E pollLast();
    NavigableSet<E> descendingSet();
    Iterator<E> descendingIterator();
    NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive);
    NavigableSet<E> headSet(E to, boolean inclusive);
    NavigableSet<E> tailSet(E from, boolean inclusive);
    default NavigableSet<E> reversed() { return descendingSet(); }
}
//# file SequencedMap
public interface SequencedMap<K, V> extends Map<K, V> {
    SequencedMap<K, V> reversed();
    default Map.Entry<K, V> firstEntry() { return isEmpty() ? null : Map.Entry.copyOf(entrySet().iterator().next()); }
    default Map.Entry<K, V> lastEntry() { return reversed().firstEntry(); }
    default Map.Entry<K, V> pollLastEntry() { return reversed().pollFirstEntry(); }
    default V putFirst(K key, V value) { throw new UnsupportedOperationException(); }
    default V putLast(K key, V value) { throw new UnsupportedOperationException(); }
    default SequencedSet<K> sequencedKeySet() { return new SequencedView<>(this, Map::keySet); }
    default SequencedCollection<V> sequencedValues() { return new SequencedView<>(this, Map::values); }
    default SequencedSet<Map.Entry<K, V>> sequencedEntrySet() { return new SequencedView<>(this, Map::entrySet); }

    default Map.Entry<K, V> pollFirstEntry() {
        return isEmpty() ? null : Map.Entry.copyOf(AbstractCollection.take(entrySet().iterator()));
    }
}
//# file SequencedView
/** The keys, values or entries of a sequenced map. */
final class SequencedView<K, V, E> extends AbstractSet<E> implements SequencedSet<E> {
    private final SequencedMap<K, V> map;
    private final Function<Map<K, V>, Collection<E>> part;

    SequencedView(SequencedMap<K, V> map, Function<Map<K, V>, Collection<E>> part) {
        this.map = map;
        this.part = part;
    }

    public int size() { return map.size(); }
    public Iterator<E> iterator() { return part.apply(map).iterator(); }
    public SequencedSet<E> reversed() { return new SequencedView<>(map.reversed(), part); }
}
//# file SortedMap
public interface SortedMap<K, V> extends SequencedMap<K, V> {
    Comparator<? super K> comparator();
    SortedMap<K, V> subMap(K from, K to);
    SortedMap<K, V> headMap(K to);
    SortedMap<K, V> tailMap(K from);
    K firstKey();
    K lastKey();
    SortedMap<K, V> reversed();
}
//# file NavigableMap
public interface NavigableMap<K, V> extends SortedMap<K, V> {
    //# each near in lower floor ceiling higher
    Map.Entry<K, V> $near$Entry(K key);
    K $near$Key(K key);
    //# end
    NavigableMap<K, V> descendingMap();
    NavigableSet<K> navigableKeySet();
    NavigableSet<K> descendingKeySet();
    NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive);
    NavigableMap<K, V> headMap(K to, boolean inclusive);
    NavigableMap<K, V> tailMap(K from, boolean inclusive);
    default NavigableMap<K, V> reversed() { return descendingMap(); }
}
//# file Spliterator
public interface Spliterator<T> {
    int DISTINCT = 1, SORTED = 4, ORDERED = 0x10, SIZED = 0x40, NONNULL = 0x100, IMMUTABLE = 0x400;
    int CONCURRENT = 0x1000, SUBSIZED = 0x4000;

    boolean tryAdvance(Consumer<? super T> action);
    Spliterator<T> trySplit();
    long estimateSize();
    int characteristics();

    default void forEachRemaining(Consumer<? super T> action) {
        while (tryAdvance(action)) {}
    }
}
//# file Spliterators
public final class Spliterators {
    private Spliterators() {}

    public abstract static class AbstractSpliterator<T> implements Spliterator<T> {
        private final long size;
        private final int characteristics;

        protected AbstractSpliterator(long size, int characteristics) {
            this.size = size;
            this.characteristics = characteristics;
        }

        public Spliterator<T> trySplit() { return null; }
        public long estimateSize() { return size; }
        public int characteristics() { return characteristics; }
    }

    public static <T> Spliterator<T> spliteratorUnknownSize(Iterator<? extends T> iterator, int characteristics) {
        return spliterator(iterator, Long.MAX_VALUE, characteristics);
    }

    public static <T> Spliterator<T> spliterator(Iterator<? extends T> iterator, long size, int characteristics) {
        return new AbstractSpliterator<T>(size, characteristics) {
            public boolean tryAdvance(Consumer<? super T> action) {
                if (!iterator.hasNext()) return false;
                action.accept(iterator.next());
                return true;
            }
        };
    }
}
