package java.util;

import java.io.Serializable;

//# file HashSet
public class HashSet<E> extends AbstractSet<E> implements Set<E>, Cloneable, Serializable {
    /** Every value is the map itself, which serves as a mark. */
    final HashMap<E, Object> map;

    HashSet(HashMap<E, Object> map) { this.map = map; }
    public HashSet() { map = new HashMap<>(); }
    public HashSet(int capacity) { map = new HashMap<>(capacity); }
    public HashSet(int capacity, float loadFactor) { map = new HashMap<>(capacity, loadFactor); }

    public HashSet(Collection<? extends E> c) {
        map = HashMap.newHashMap(Math.max(c.size(), 12));
        addAll(c);
    }

    public static <T> HashSet<T> newHashSet(int count) { return new HashSet<>(HashMap.capacityFor(count)); }
    public int size() { return map.size; }
    public boolean contains(Object element) { return map.containsKey(element); }
    public boolean add(E element) { return map.put(element, map) == null; }
    public boolean remove(Object element) { return map.remove(element) != null; }
    public void clear() { map.clear(); }
    public Iterator<E> iterator() { return map.keyIterator(); }
    public Object clone() { return new HashSet<>((HashMap<E, Object>) map.clone()); }
}
//# file LinkedHashSet
public class LinkedHashSet<E> extends HashSet<E> implements SequencedSet<E> {
    public LinkedHashSet() { super(new LinkedHashMap<E, Object>()); }
    public LinkedHashSet(int capacity) { this(); }
    public LinkedHashSet(int capacity, float loadFactor) { this(); }

    public LinkedHashSet(Collection<? extends E> c) {
        this();
        addAll(c);
    }

    private LinkedHashMap<E, Object> linked() { return (LinkedHashMap<E, Object>) map; }
    public void addFirst(E element) { linked().putFirst(element, map); }
    public void addLast(E element) { linked().putLast(element, map); }
    public SequencedSet<E> reversed() { return linked().reversed().sequencedKeySet(); }
    public Object clone() { return new LinkedHashSet<>(this); }
}
