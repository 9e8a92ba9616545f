package jdk.internal.util;

import java.util.*;
import java.util.function.*;

//# each t in Collection List Set
//# file Locked$t$
/** A view that holds its own lock during each operation. */
public class Locked$t$<E> extends Abstract$t$<E> {
    protected final $t$<E> inner;

    public Locked$t$($t$<E> inner) { this.inner = inner; }

    public Iterator<E> iterator() { return inner.iterator(); }
    public synchronized int size() { return inner.size(); }
    public synchronized boolean contains(Object element) { return inner.contains(element); }
    public synchronized boolean add(E element) { return inner.add(element); }
    public synchronized boolean addAll(Collection<? extends E> other) { return inner.addAll(other); }
    public synchronized boolean remove(Object element) { return inner.remove(element); }
    public synchronized boolean removeIf(Predicate<? super E> filter) { return inner.removeIf(filter); }
    public synchronized void forEach(Consumer<? super E> action) { super.forEach(action); }
    public synchronized <T> T[] toArray(T[] array) { return inner.toArray(array); }
    public synchronized Object[] toArray() { return inner.toArray(); }
    public synchronized String toString() { return inner.toString(); }
    public synchronized void clear() { inner.clear(); }
    //# only List
    public synchronized E get(int index) { return inner.get(index); }
    public synchronized E set(int index, E element) { return inner.set(index, element); }
    public synchronized void add(int index, E element) { inner.add(index, element); }
    public synchronized E remove(int index) { return inner.remove(index); }
    public synchronized void sort(Comparator<? super E> order) { inner.sort(order); }
    //# end
}
//# end
//# file LockedMap
/** A view that holds its own lock during each operation. */
public class LockedMap<K, V> extends AbstractMap<K, V> {
    protected final Map<K, V> inner;

    public LockedMap(Map<K, V> inner) { this.inner = inner; }

    public Set<Map.Entry<K, V>> entrySet() { return inner.entrySet(); }
    public synchronized int size() { return inner.size(); }
    public synchronized boolean containsKey(Object key) { return inner.containsKey(key); }
    public synchronized V get(Object key) { return inner.get(key); }
    public synchronized V put(K key, V value) { return inner.put(key, value); }
    public synchronized V putIfAbsent(K key, V value) { return inner.putIfAbsent(key, value); }
    public synchronized V remove(Object key) { return inner.remove(key); }
    public synchronized boolean remove(Object key, Object value) { return inner.remove(key, value); }
    public synchronized V replace(K key, V value) { return inner.replace(key, value); }
    public synchronized boolean replace(K key, V expected, V value) { return inner.replace(key, expected, value); }
    public synchronized void clear() { inner.clear(); }
    public synchronized String toString() { return inner.toString(); }

    public synchronized V computeIfAbsent(K key, Function<? super K, ? extends V> f) {
        return inner.computeIfAbsent(key, f);
    }

    //# each name in compute computeIfPresent

    public synchronized V $name$(K key, BiFunction<? super K, ? super V, ? extends V> f) {
        return inner.$name$(key, f);
    }
    //# end
}
//# file MapSet
/** A set kept as the keys of a map. */
public class MapSet<E> extends AbstractSet<E> {
    private final Map<E, Boolean> map;

    public MapSet(Map<E, ?> map) { this.map = (Map<E, Boolean>) map; }

    public int size() { return map.size(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return map.put(element, true) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public Iterator<E> iterator() { return new Keys(); }

    private final class Keys implements Iterator<E> {
        private final Iterator<Map.Entry<E, Boolean>> entries = map.entrySet().iterator();

        public boolean hasNext() { return entries.hasNext(); }
        public E next() { return entries.next().getKey(); }
        public void remove() { entries.remove(); }
    }
}
