import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class AsyncOrders {
    static CompletableFuture<Double> price(String item, Executor pool) {
        return CompletableFuture.supplyAsync(() -> {
            if (item.isEmpty()) throw new NoSuchElementException("no such item");
            return item.length() * 1.25;
        }, pool);
    }

    public static void main(String[] args) {
        ExecutorService pool = Executors.newCachedThreadPool();
        List<CompletableFuture<String>> all = Stream.of("book", "", "lamp shade")
            .map(item -> price(item, pool).orTimeout(5, TimeUnit.SECONDS).thenApplyAsync(p -> item + "=" + p).exceptionally(e -> "failed: " + e.getCause().getMessage()))
            .collect(Collectors.toList());
        CompletableFuture.allOf(all.toArray(new CompletableFuture[0])).thenRun(() -> System.out.println("all done")).join();
        all.stream().map(CompletableFuture::join).forEach(System.out::println);
        pool.shutdown();
    }
}
