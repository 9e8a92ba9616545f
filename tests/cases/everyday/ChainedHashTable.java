import java.util.*;

public class ChainedHashTable<K, V> extends AbstractMap<K, V> {
    private LinkedList<Entry<K, V>>[] buckets = make(4);
    private int size;

    @SuppressWarnings("unchecked")
    private static <E> LinkedList<E>[] make(int n) {
        LinkedList<E>[] a = new LinkedList[n];
        for (int i = 0; i < n; i++) a[i] = new LinkedList<>();
        return a;
    }

    @Override public V put(K key, V value) {
        var bucket = buckets[Math.abs(key.hashCode() % buckets.length)];
        for (Entry<K, V> e : bucket) if (e.getKey().equals(key)) return e.setValue(value);
        bucket.add(new SimpleEntry<>(key, value));
        if (++size > buckets.length * 2) {
            Set<Entry<K, V>> old = entrySet();
            buckets = make(buckets.length * 2 + 1);
            size = 0;
            old.forEach(e -> put(e.getKey(), e.getValue()));
        }
        return null;
    }

    @Override public Set<Entry<K, V>> entrySet() {
        Set<Entry<K, V>> all = new LinkedHashSet<>();
        for (var b : buckets) all.addAll(b);
        return all;
    }

    public static void main(String[] args) {
        Map<String, Integer> t = new ChainedHashTable<>();
        for (String w : "to be or not to be that is the question whether tis nobler in the mind".split(" ")) t.merge(w, 1, Integer::sum);
        System.out.println(t + " " + t.size() + " " + t.equals(new TreeMap<>(t)) + " " + t.containsValue(2) + " " + t.keySet().contains("tis"));
    }
}
