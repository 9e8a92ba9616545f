import java.util.*;

public class LruCache<K, V> extends LinkedHashMap<K, V> {
    private static final long serialVersionUID = 1L;
    private final int capacity;

    public LruCache(int capacity) {
        super(16, 0.75f, true);
        this.capacity = capacity;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        boolean full = size() > capacity;
        if (full) System.out.println("evict " + eldest);
        return full;
    }

    public static void main(String[] args) {
        LruCache<Integer, String> cache = new LruCache<>(3);
        int hits = 0;
        int[] pages = {7, 0, 1, 2, 0, 3, 0, 4, 2, 3, 0, 3, 2};
        for (int page : pages) {
            if (cache.get(page) != null) hits++;
            else cache.put(page, Integer.toBinaryString(page));
        }
        System.out.printf("%s hit rate %.1f%%%n", cache, 100.0 * hits / pages.length);
    }
}
