import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class MapReduceWords {
    public static void main(String[] args) throws Exception {
        List<String> chunks = List.of("red green blue red", "green green yellow", "blue red violet red");
        ExecutorService pool = Executors.newFixedThreadPool(Math.max(2, Runtime.getRuntime().availableProcessors()));
        CompletionService<Map<String, Long>> service = new ExecutorCompletionService<>(pool);
        for (String chunk : chunks) service.submit(() -> Stream.of(chunk.split(" ")).collect(Collectors.groupingBy(w -> w, Collectors.counting())));
        SortedMap<String, Long> total = new TreeMap<>();
        for (int i = 0; i < chunks.size(); i++) service.take().get().forEach((w, n) -> total.merge(w, n, Long::sum));
        pool.shutdown();
        Collector<String, ?, String> initials = Collector.of(StringBuilder::new, (b, w) -> b.append(w.charAt(0)), StringBuilder::append, StringBuilder::toString);
        System.out.println(total + " " + total.keySet().parallelStream().collect(initials) + " " + pool.isShutdown());
        try { pool.submit(() -> {}); } catch (RejectedExecutionException e) { System.out.println("rejected"); }
    }
}
