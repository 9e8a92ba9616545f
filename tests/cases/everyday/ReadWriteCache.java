import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

public class ReadWriteCache {
    private final Map<Integer, Long> map = new HashMap<>();
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    private final AtomicInteger loads = new AtomicInteger();

    long get(int key) {
        lock.readLock().lock();
        try { if (map.containsKey(key)) return map.get(key); } finally { lock.readLock().unlock(); }
        lock.writeLock().lock();
        try { return map.computeIfAbsent(key, k -> { loads.getAndIncrement(); return 1L << k; }); } finally { lock.writeLock().unlock(); }
    }

    public static void main(String[] args) throws Exception {
        ReadWriteCache cache = new ReadWriteCache();
        try (var pool = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Long>> jobs = IntStream.range(0, 50).<Callable<Long>>mapToObj(i -> () -> cache.get(i % 7)).toList();
            long total = 0;
            for (Future<Long> f : pool.invokeAll(jobs)) total += f.get();
            System.out.println(total + " " + cache.loads + " " + cache.map);
        }
    }
}
