package java.util;

import java.io.Serializable;
import jdk.internal.util.*;

//# file Vector
public class Vector<E> extends LockedList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    public Vector() { super(new ArrayList<>()); }
    public Vector(int capacity) { this(); }
    public Vector(Collection<? extends E> c) { super(new ArrayList<>(c)); }

    private int checked(int index) {
        if (index < 0 || index >= size()) throw new ArrayIndexOutOfBoundsException(index);
        return index;
    }

    public E get(int index) { return super.get(checked(index)); }
    public E set(int index, E element) { return super.set(checked(index), element); }
    public E remove(int index) { return super.remove(checked(index)); }
    public int indexOf(Object element, int from) {
        int at = subList(Math.min(from, size()), size()).indexOf(element);
        return at < 0 ? at : from + at;
    }

    public E elementAt(int index) { return get(index); }
    public E firstElement() { return getFirst(); }
    public E lastElement() { return getLast(); }
    public void addElement(E element) { add(element); }
    public void insertElementAt(E element, int index) { add(index, element); }
    public void setElementAt(E element, int index) { set(index, element); }
    public boolean removeElement(Object element) { return remove(element); }
    public void removeElementAt(int index) { remove(index); }
    public void removeAllElements() { clear(); }
    public Enumeration<E> elements() { return Collections.enumeration(this); }
    public Object clone() { return new Vector<>(this); }
}
//# file Stack
public class Stack<E> extends Vector<E> {
    public Stack() {}

    private int top() {
        int top = inner.size() - 1;
        if (top < 0) throw new EmptyStackException();
        return top;
    }

    public synchronized E pop() { return inner.remove(top()); }
    public synchronized E peek() { return inner.get(top()); }
    public boolean empty() { return isEmpty(); }
    public int search(Object element) { return contains(element) ? size() - lastIndexOf(element) : -1; }

    public E push(E element) {
        add(element);
        return element;
    }

    public Object clone() {
        Stack<E> copy = new Stack<>();
        copy.addAll(this);
        return copy;
    }
}
//# file Hashtable
public class Hashtable<K, V> extends LockedMap<K, V> implements Map<K, V>, Serializable {
    Hashtable(Buckets<K, V> buckets) { super(buckets); }
    public Hashtable() { this(11); }
    public Hashtable(int capacity) { super(new Buckets<>(Math.max(capacity, 1), true)); }

    public Hashtable(Map<? extends K, ? extends V> m) {
        this(Math.max(2 * m.size(), 11));
        putAll(m);
    }

    public boolean contains(Object value) { return containsValue(value); }
    public Enumeration<K> keys() { return Collections.enumeration(keySet()); }
    public Enumeration<V> elements() { return Collections.enumeration(values()); }
}
//# file IdentityHashMap
public class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Serializable {
    private static final class Identity {
        private final Object object;

        Identity(Object object) { this.object = object; }

        public int hashCode() { return System.identityHashCode(object); }
        public boolean equals(Object other) { return object == ((Identity) other).object; }
    }

    private final Map<Identity, Map.Entry<K, V>> inner = new HashMap<>();

    public IdentityHashMap() {}
    public IdentityHashMap(int expected) {}

    private V valueOf(Map.Entry<K, V> entry) { return entry == null ? null : entry.getValue(); }
    Map.Entry<K, V> find(Object key) { return inner.get(new Identity(key)); }
    public int size() { return inner.size(); }
    public V put(K key, V value) { return valueOf(inner.put(new Identity(key), new SimpleEntry<>(key, value))); }
    public V remove(Object key) { return valueOf(inner.remove(new Identity(key))); }
    public Set<Map.Entry<K, V>> entrySet() { return entries(inner.values()); }
}
//# file WeakHashMap
/** It never lets a key go, which the collector is free to do too. */
public class WeakHashMap<K, V> extends LockedMap<K, V> {
    public WeakHashMap() { super(new HashMap<>()); }
}
