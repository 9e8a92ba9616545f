package jdk.internal.util;

import java.util.*;

/** The table of a Hashtable ("legacy") or of a ConcurrentHashMap, which order their entries differently. */
public final class Buckets<K, V> extends AbstractMap<K, V> {
    private static final class Node<K, V> extends AbstractMap.SimpleEntry<K, V> {
        int hash;
        Node<K, V> next;

        Node(K key, V value) { super(key, value); }
    }

    private final boolean legacy;
    private Node<K, V>[] table;
    private int size;

    public Buckets(int length, boolean legacy) {
        this.legacy = legacy;
        table = (Node<K, V>[]) new Node<?, ?>[length];
    }

    private int bucket(int hash) {
        return legacy ? (hash & 0x7fffffff) % table.length : (hash ^ hash >>> 16) & table.length - 1;
    }

    public int size() { return size; }
    public boolean containsKey(Object key) { return nodeOf(key) != null; }

    private Node<K, V> nodeOf(Object key) {
        Node<K, V> node = table[bucket(key.hashCode())];
        while (node != null && !key.equals(node.getKey())) node = node.next;
        return node;
    }

    public V get(Object key) {
        Node<K, V> node = nodeOf(key);
        return node == null ? null : node.getValue();
    }

    private void prepend(Node<K, V> node) {
        node.next = table[bucket(node.hash)];
        table[bucket(node.hash)] = node;
    }

    public V put(K key, V value) {
        if (key == null || value == null) throw new NullPointerException();
        Node<K, V> node = nodeOf(key);
        if (node != null) return node.setValue(value);
        if (legacy && size >= table.length * 3 / 4) grow();
        node = new Node<>(key, value);
        Node<K, V> last = table[bucket(node.hash = key.hashCode())];
        if (legacy || last == null) {
            prepend(node);
        } else {
            while (last.next != null) last = last.next;
            last.next = node;
        }
        if (++size >= table.length - table.length / 4 && !legacy) grow();
        return null;
    }

    private void grow() {
        Node<K, V>[] old = table;
        table = (Node<K, V>[]) new Node<?, ?>[2 * old.length + (legacy ? 1 : 0)];
        for (int i = old.length - 1; i >= 0; i--) {
            // In the concurrent map, the end of a chain that stays together moves as it is.
            Node<K, V> tail = legacy ? null : old[i];
            for (Node<K, V> node = tail; node != null; node = node.next) {
                if (bucket(node.hash) != bucket(tail.hash)) tail = node;
            }
            if (tail != null) table[bucket(tail.hash)] = tail;
            for (Node<K, V> node = old[i], next; node != tail; node = next) {
                next = node.next;
                prepend(node);
            }
        }
    }

    public V remove(Object key) {
        Node<K, V> node = nodeOf(key);
        if (node == null) return null;
        Node<K, V> before = table[bucket(node.hash)];
        while (before != node && before.next != node) before = before.next;
        if (before == node) table[bucket(node.hash)] = node.next;
        else before.next = node.next;
        size--;
        return node.getValue();
    }

    /** Iteration is over a copy, which stays valid while the map changes. */
    public Set<Map.Entry<K, V>> entrySet() {
        return new AbstractSet<Map.Entry<K, V>>() {
            public int size() { return size; }

            public Iterator<Map.Entry<K, V>> iterator() {
                List<Map.Entry<K, V>> all = new ArrayList<>();
                Node<K, V>[] seen = table;
                for (int i = 0; i < seen.length; i++) {
                    for (Node<K, V> node = seen[legacy ? seen.length - 1 - i : i]; node != null; node = node.next) {
                        all.add(node);
                    }
                }
                return new Snapshot<>(all.toArray(), entry -> Buckets.this.remove(entry.getKey()));
            }
        };
    }
}
