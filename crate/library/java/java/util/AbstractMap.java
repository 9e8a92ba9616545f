package java.util;

import java.io.Serializable;
import jdk.internal.misc.Errors;

public abstract class AbstractMap<K, V> implements Map<K, V> {
    protected AbstractMap() {}

    /** The entry of a key, or null. The library's maps find it faster than this. */
    Map.Entry<K, V> find(Object key) {
        for (Map.Entry<K, V> entry : entrySet()) {
            if (Objects.equals(key, entry.getKey())) return entry;
        }
        return null;
    }

    public abstract Set<Map.Entry<K, V>> entrySet();
    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return find(key) != null; }
    public boolean containsValue(Object value) { return values().contains(value); }
    public V put(K key, V value) { throw Errors.unsupported(); }
    public void clear() { entrySet().clear(); }
    public int hashCode() { return entrySet().hashCode(); }

    public V get(Object key) {
        Map.Entry<K, V> entry = find(key);
        return entry == null ? null : entry.getValue();
    }

    public V remove(Object key) {
        V old = get(key);
        AbstractCollection.removeNext(keySet().iterator(), key);
        return old;
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        for (Map.Entry<? extends K, ? extends V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    public Set<K> keySet() {
        return new AbstractSet<K>() {
            public int size() { return AbstractMap.this.size(); }
            public boolean contains(Object key) { return containsKey(key); }
            public Iterator<K> iterator() { return keyIterator(); }

            public boolean remove(Object key) {
                boolean found = containsKey(key);
                AbstractMap.this.remove(key);
                return found;
            }
        };
    }

    Iterator<K> keyIterator() {
        return new MappedIterator<Map.Entry<K, V>, K>(entrySet().iterator(), Map.Entry::getKey, true);
    }

    public Collection<V> values() {
        return new AbstractCollection<V>() {
            public int size() { return AbstractMap.this.size(); }

            public Iterator<V> iterator() {
                return new MappedIterator<Map.Entry<K, V>, V>(entrySet().iterator(), Map.Entry::getValue, true);
            }
        };
    }

    /** The entry set of a map that knows its size and can find a key. */
    final Set<Map.Entry<K, V>> entries(Iterable<Map.Entry<K, V>> source) {
        return new AbstractSet<Map.Entry<K, V>>() {
            public int size() { return AbstractMap.this.size(); }
            public Iterator<Map.Entry<K, V>> iterator() { return source.iterator(); }

            public boolean contains(Object entry) {
                return entry instanceof Map.Entry && entry.equals(find(((Map.Entry<?, ?>) entry).getKey()));
            }
        };
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Map) || ((Map<?, ?>) other).size() != size()) return false;
        Map<?, ?> theirs = (Map<?, ?>) other;
        for (Map.Entry<K, V> entry : entrySet()) {
            V value = entry.getValue();
            if (!Objects.equals(value, theirs.get(entry.getKey()))) return false;
            if (value == null && !theirs.containsKey(entry.getKey())) return false;
        }
        return true;
    }

    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Map.Entry<K, V> entry : entrySet()) {
            text.add(entry.getKey() + "=" + (entry.getValue() == this ? "(this Map)" : entry.getValue()));
        }
        return text.toString();
    }

    public static class SimpleImmutableEntry<K, V> implements Map.Entry<K, V>, Serializable {
        final K key;
        V value;

        public SimpleImmutableEntry(Map.Entry<? extends K, ? extends V> entry) {
            this(entry.getKey(), entry.getValue());
        }

        public SimpleImmutableEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public V setValue(V value) { throw new UnsupportedOperationException("not supported"); }
        public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
        public String toString() { return key + "=" + value; }

        public boolean equals(Object other) {
            return other instanceof Map.Entry && Objects.equals(key, ((Map.Entry<?, ?>) other).getKey())
                    && Objects.equals(value, ((Map.Entry<?, ?>) other).getValue());
        }
    }

    public static class SimpleEntry<K, V> extends SimpleImmutableEntry<K, V> {
        public SimpleEntry(Map.Entry<? extends K, ? extends V> entry) { super(entry); }
        public SimpleEntry(K key, V value) { super(key, value); }

        public V setValue(V value) {
            V old = this.value;
            this.value = value;
            return old;
        }
    }
}
