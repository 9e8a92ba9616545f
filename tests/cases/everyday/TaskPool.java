import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class TaskPool {
    public static void main(String[] args) throws Exception {
        ConcurrentMap<String, LongAdder> hits = new ConcurrentHashMap<>();
        AtomicLong longest = new AtomicLong();
        List<Future<Integer>> futures = new ArrayList<>();
        try (ExecutorService pool = Executors.newFixedThreadPool(4)) {
            for (int t = 1; t <= 8; t++) {
                final int start = t * 100;
                futures.add(pool.submit(() -> {
                    int best = 0;
                    for (int n = start; n < start + 100; n++) {
                        int steps = 0;
                        for (long x = n; x != 1; x = x % 2 == 0 ? x / 2 : 3 * x + 1) steps++;
                        hits.computeIfAbsent(steps > 100 ? "long" : "short", k -> new LongAdder()).increment();
                        best = Math.max(best, steps);
                    }
                    longest.accumulateAndGet(best, Math::max);
                    return best;
                }));
            }
        }
        for (Future<Integer> f : futures) System.out.print(f.get() + " ");
        System.out.println(longest + " " + hits);
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        System.out.println(timer.schedule(() -> "tick", 10, TimeUnit.MILLISECONDS).get());
        timer.shutdown();
    }
}
