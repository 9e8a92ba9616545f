import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.*;

public class TtlCache<K, V> {
    private record Entry<V>(V value, long expires) {}

    private final ConcurrentMap<K, Entry<V>> map = new ConcurrentHashMap<>(64);
    private final LongSupplier clock;

    TtlCache(LongSupplier clock) { this.clock = clock; }

    V get(K key, Function<? super K, ? extends V> loader) {
        return map.compute(key, (k, e) -> e != null && e.expires > clock.getAsLong() ? e : new Entry<>(loader.apply(k), clock.getAsLong() + 100)).value();
    }

    void sweep() { map.values().removeIf(e -> e.expires <= clock.getAsLong()); }

    public static void main(String[] args) {
        AtomicLong now = new AtomicLong();
        TtlCache<String, String> cache = new TtlCache<>(now::get);
        for (String key : "alpha beta alpha gamma delta alpha beta".split(" ")) System.out.println(now.addAndGet(30) + " " + cache.get(key, k -> k + "@" + now));
        now.updateAndGet(t -> t + 20);
        cache.sweep();
        System.out.println(cache.map);
    }
}
