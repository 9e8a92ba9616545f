import java.util.*;
import java.util.concurrent.*;

public class PipelineStages {
    private static final String POISON = new String("EOF");

    public static void main(String[] args) throws Exception {
        BlockingQueue<String> raw = new LinkedBlockingQueue<>(2), cooked = new ArrayBlockingQueue<>(16);
        ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(2);
        pool.execute(() -> {
            try {
                for (String s; (s = raw.take()) != POISON; ) cooked.put(s.toUpperCase());
            } catch (InterruptedException e) {
                throw new RuntimeException(e);
            }
        });
        for (String s : "one two EOF three".split(" ")) raw.put(s);
        raw.put(POISON);
        pool.shutdown();
        if (!pool.awaitTermination(5, TimeUnit.SECONDS)) pool.shutdownNow();
        List<String> all = new ArrayList<>();
        System.out.println(cooked.drainTo(all) + " " + all + " " + pool.isTerminated() + " " + pool.getCompletedTaskCount());
    }
}
