package java.util;

import java.io.Serializable;
import java.util.function.*;
import jdk.internal.misc.Errors;

//# file HashMap
/** Chained buckets. Where an entry lands and when the table grows follow the JDK, because programs print the order. */
public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable {
    /** A longer chain makes a small table grow. */
    private static final int LONG_CHAIN = 8, SMALL_TABLE = 64;

    static class Node<K, V> extends AbstractMap.SimpleEntry<K, V> {
        int hash;
        Node<K, V> next;

        Node(K key, V value) { super(key, value); }
    }

    private final float loadFactor;
    private Node<K, V>[] table;
    /** Before there is a table, the length that it will have, or zero for the usual one. */
    private int threshold;
    int size, modCount;

    public HashMap() { loadFactor = 0.75f; }
    public HashMap(int capacity) { this(capacity, 0.75f); }

    public HashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw Errors.argument("Illegal initial capacity: " + capacity);
        if (!(loadFactor > 0)) throw Errors.argument("Illegal load factor: " + loadFactor);
        this.loadFactor = loadFactor;
        threshold = powerOfTwo(capacity);
    }

    public HashMap(Map<? extends K, ? extends V> m) {
        this();
        putAll(m);
    }

    static int capacityFor(int count) { return (int) Math.ceil(count / 0.75); }
    public static <K, V> HashMap<K, V> newHashMap(int count) { return new HashMap<>(capacityFor(count)); }

    private static int powerOfTwo(int least) {
        int power = 1;
        while (power < least && power < 1 << 30) power *= 2;
        return power;
    }

    private static int hash(Object key) {
        int hash = key == null ? 0 : key.hashCode();
        return hash ^ hash >>> 16;
    }

    Node<K, V> newNode(K key, V value) { return new Node<>(key, value); }
    void touched(Node<K, V> node) {}
    void inserted() {}
    void removed(Node<K, V> node) {}
    public int size() { return size; }
    public boolean containsKey(Object key) { return find(key, hash(key)) != null; }
    public V get(Object key) { return lookUp(key, null); }
    public V getOrDefault(Object key, V fallback) { return lookUp(key, fallback); }
    public V put(K key, V value) { return put(key, value, true); }
    public V putIfAbsent(K key, V value) { return put(key, value, false); }
    public Set<Map.Entry<K, V>> entrySet() { return entries(() -> new Walk<>(false)); }
    public Object clone() { return new HashMap<>(this); }
    Iterator<K> keyIterator() { return new Walk<>(true); }
    Node<K, V> find(Object key) { return find(key, hash(key)); }

    private Node<K, V> find(Object key, int hash) {
        Node<K, V>[] table = this.table;
        if (table == null) return null;
        Node<K, V> node = table[hash & table.length - 1];
        while (node != null && !(node.hash == hash && (node.key == key || key != null && key.equals(node.key)))) {
            node = node.next;
        }
        return node;
    }

    private V lookUp(Object key, V fallback) {
        Node<K, V> node = find(key, hash(key));
        if (node == null) return fallback;
        touched(node);
        return node.value;
    }

    private void grow() {
        Node<K, V>[] old = table;
        int length = old != null ? 2 * old.length : threshold > 0 ? threshold : 16;
        table = (Node<K, V>[]) new Node<?, ?>[length];
        threshold = (int) (length * loadFactor);
        for (int i = 0; old != null && i < old.length; i++) {
            Node<K, V> low = null, high = null;
            for (Node<K, V> node = old[i], next; node != null; node = next) {
                next = node.next;
                node.next = null;
                if ((node.hash & old.length) == 0) low = low == null ? table[i] = node : (low.next = node);
                else high = high == null ? table[i + old.length] = node : (high.next = node);
            }
        }
    }

    /** {@code put} adds to the back of a chain; {@code merge} and the computing methods add to the front. */
    private void insert(K key, int hash, V value, boolean front) {
        if (table == null) grow();
        Node<K, V> node = newNode(key, value), last = null;
        node.hash = hash;
        int bucket = hash & table.length - 1, chain = front ? 2 : 1;
        for (Node<K, V> other = table[bucket]; other != null; other = other.next, chain++) last = other;
        if (front) node.next = table[bucket];
        if (front || last == null) table[bucket] = node;
        else last.next = node;
        if (chain > LONG_CHAIN && table.length < SMALL_TABLE) grow();
        modCount++;
        if (++size > threshold && !front) grow();
        inserted();
    }

    private V put(K key, V value, boolean replace) {
        int hash = hash(key);
        Node<K, V> node = find(key, hash);
        if (node == null) {
            insert(key, hash, value, false);
            return null;
        }
        V old = node.value;
        if (replace || old == null) node.value = value;
        touched(node);
        return old;
    }

    public void putAll(Map<? extends K, ? extends V> m) {
        int count = m.size(), wanted = (int) Math.ceil(count / (double) loadFactor);
        if (table == null && wanted > threshold) threshold = powerOfTwo(wanted);
        while (table != null && count > threshold) grow();
        for (Map.Entry<? extends K, ? extends V> entry : m.entrySet()) put(entry.getKey(), entry.getValue(), true);
    }

    public V remove(Object key) {
        Node<K, V> node = find(key, hash(key));
        return node == null ? null : unlink(node);
    }

    final V unlink(Node<K, V> node) {
        int bucket = node.hash & table.length - 1;
        Node<K, V> before = table[bucket];
        if (before == node) {
            table[bucket] = node.next;
        } else {
            while (before.next != node) before = before.next;
            before.next = node.next;
        }
        size--;
        modCount++;
        removed(node);
        return node.value;
    }

    public void clear() {
        if (size > 0) table = (Node<K, V>[]) new Node<?, ?>[table.length];
        size = 0;
        modCount++;
    }

    private Node<K, V> findToCompute(K key, int hash) {
        if (table == null || size > threshold) grow();
        return find(key, hash);
    }

    /** Stores what a function computed, unless the function changed the map. */
    private V store(Node<K, V> node, K key, int hash, int expected, V value) {
        if (modCount != expected) throw Errors.modified();
        if (node == null) {
            if (value != null) insert(key, hash, value, true);
        } else if (value == null) {
            unlink(node);
        } else {
            node.value = value;
            touched(node);
        }
        return value;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        int hash = hash(key);
        Node<K, V> node = findToCompute(key, hash);
        return store(node, key, hash, modCount, node != null && node.value != null ? node.value : function.apply(key));
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        int hash = hash(key);
        Node<K, V> node = findToCompute(key, hash);
        return store(node, key, hash, modCount, function.apply(key, node == null ? null : node.value));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        if (value == null) throw new NullPointerException();
        int hash = hash(key);
        Node<K, V> node = findToCompute(key, hash);
        return store(node, key, hash, modCount,
                node == null || node.value == null ? value : function.apply(node.value, value));
    }

    /** The node that iteration reaches after this one, or first if this is null. */
    Node<K, V> after(Node<K, V> node, boolean backwards) {
        if (node != null && node.next != null) return node.next;
        Node<K, V>[] table = this.table;
        if (size == 0) return null;
        for (int i = node == null ? 0 : (node.hash & table.length - 1) + 1; i < table.length; i++) {
            if (table[i] != null) return table[i];
        }
        return null;
    }

    final class Walk<E> implements Iterator<E> {
        private final boolean keys, backwards;
        private Node<K, V> next, last;
        private int expected = modCount;

        Walk(boolean keys) { this(keys, false); }

        Walk(boolean keys, boolean backwards) {
            this.keys = keys;
            this.backwards = backwards;
            next = after(null, backwards);
        }

        public boolean hasNext() { return next != null; }

        public E next() {
            if (modCount != expected) throw Errors.modified();
            if (next == null) throw Errors.noElement();
            next = after(last = next, backwards);
            return (E) (keys ? last.key : last);
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (modCount != expected) throw Errors.modified();
            unlink(last);
            last = null;
            expected = modCount;
        }
    }
}
//# file LinkedHashMap
public class LinkedHashMap<K, V> extends HashMap<K, V> implements SequencedMap<K, V> {
    private static final class Link<K, V> extends HashMap.Node<K, V> {
        Link<K, V> earlier = this, later = this;

        Link(K key, V value) { super(key, value); }

        void leave() {
            earlier.later = later;
            later.earlier = earlier;
        }

        void moveAfter(Link<K, V> other) {
            if (other == this) return;
            leave();
            earlier = other;
            later = other.later;
            other.later = later.earlier = this;
        }
    }

    /** Closes the ring of entries. */
    private final Link<K, V> ends = new Link<>(null, null);
    private boolean accessOrder;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) { super(capacity); }
    public LinkedHashMap(int capacity, float loadFactor) { super(capacity, loadFactor); }
    public LinkedHashMap(Map<? extends K, ? extends V> m) { putAll(m); }

    public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
        super(capacity, loadFactor);
        this.accessOrder = accessOrder;
    }

    public static <K, V> LinkedHashMap<K, V> newLinkedHashMap(int count) { return new LinkedHashMap<>(); }
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return false; }
    public Object clone() { return new LinkedHashMap<>(this); }
    public SequencedMap<K, V> reversed() { return new Reversed(); }
    void removed(HashMap.Node<K, V> node) { ((Link<K, V>) node).leave(); }

    HashMap.Node<K, V> newNode(K key, V value) {
        Link<K, V> link = new Link<>(key, value);
        link.moveAfter(ends.earlier);
        return link;
    }

    void touched(HashMap.Node<K, V> node) {
        if (!accessOrder || node == ends.earlier) return;
        ((Link<K, V>) node).moveAfter(ends.earlier);
        modCount++;
    }

    void inserted() {
        if (removeEldestEntry(ends.later)) unlink(ends.later);
    }

    HashMap.Node<K, V> after(HashMap.Node<K, V> node, boolean backwards) {
        Link<K, V> link = node == null ? ends : (Link<K, V>) node;
        link = backwards ? link.earlier : link.later;
        return link == ends ? null : link;
    }

    public void clear() {
        super.clear();
        ends.earlier = ends.later = ends;
    }
    //# each End:place in First:ends Last:ends.earlier

    public V put$End$(K key, V value) {
        V old = put(key, value);
        Link<K, V> link = (Link<K, V>) find(key);
        if (link != null) link.moveAfter($place$);
        return old;
    }
    //# end

    private final class Reversed extends AbstractMap<K, V> implements SequencedMap<K, V> {
        Map.Entry<K, V> find(Object key) { return LinkedHashMap.this.find(key); }
        public int size() { return LinkedHashMap.this.size(); }
        public V put(K key, V value) { return LinkedHashMap.this.put(key, value); }
        public SequencedMap<K, V> reversed() { return LinkedHashMap.this; }
        public Set<Map.Entry<K, V>> entrySet() { return entries(() -> new Walk<>(false, true)); }
    }
}
