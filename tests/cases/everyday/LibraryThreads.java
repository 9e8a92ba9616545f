import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Executors, futures, locks and queues, used so that the output does not depend on scheduling. */
public class LibraryThreads {
    static class Sum extends RecursiveTask<Long> {
        final int from, to;

        Sum(int from, int to) {
            this.from = from;
            this.to = to;
        }

        protected Long compute() {
            if (to - from == 1) return (long) from;
            Sum left = new Sum(from, (from + to) / 2);
            left.fork();
            return new Sum((from + to) / 2, to).compute() + left.join();
        }
    }

    static int guarded, turn;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        ReentrantLock lock = new ReentrantLock();
        Condition changed = lock.newCondition();
        CyclicBarrier barrier = new CyclicBarrier(3, () -> System.out.println("all arrived"));
        CountDownLatch done = new CountDownLatch(3);
        for (int id = 2; id >= 0; id--) {
            int mine = id;
            pool.submit(() -> {
                barrier.await();
                lock.lock();
                try {
                    while (turn != mine) changed.await();
                    System.out.println("turn " + turn++ + " on " + Thread.currentThread().getName());
                    changed.signalAll();
                } finally {
                    lock.unlock();
                }
                done.countDown();
                return null;
            });
        }
        done.await();
        try {
            pool.submit(() -> 1 / guarded).get();
        } catch (ExecutionException e) {
            System.out.println(e.getMessage());
        }
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        Future<Integer> consumer = pool.submit(() -> {
            int sum = 0;
            for (int n; (n = queue.take()) >= 0; ) sum += n;
            return sum;
        });
        for (int i = 20; i >= -1; i--) queue.put(i);
        System.out.println(consumer.get() + " " + queue.poll(5, TimeUnit.MILLISECONDS));
        Semaphore permit = new Semaphore(1);
        ReadWriteLock shared = new ReentrantReadWriteLock();
        Callable<Integer> bump = () -> {
            permit.acquire();
            shared.writeLock().lock();
            int seen = guarded;
            Thread.yield();
            guarded = seen + 1;
            shared.writeLock().unlock();
            permit.release();
            return seen;
        };
        System.out.println(pool.invokeAll(Collections.nCopies(10, bump)).size() + " " + guarded);
        Future<?> sleeper = pool.submit(() -> new CountDownLatch(1).await(1, TimeUnit.HOURS));
        try {
            sleeper.get(5, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println(e + " " + sleeper.cancel(true) + " " + sleeper.isCancelled());
        }
        pool.shutdown();
        System.out.println(pool.awaitTermination(10, TimeUnit.SECONDS) + " " + ForkJoinPool.commonPool().invoke(new Sum(0, 100)));
        CountDownLatch gate = new CountDownLatch(1), ticks = new CountDownLatch(3);
        ThreadPoolExecutor bounded = new ThreadPoolExecutor(1, 2, 1, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), (task, self) -> System.out.println("full"));
        for (int i = 0; i < 4; i++) bounded.submit(() -> gate.await(1, TimeUnit.HOURS));
        gate.countDown();
        bounded.close();
        Timer timer = new Timer();
        timer.schedule(new TimerTask() {
            public void run() { ticks.countDown(); }
        }, 0, 2);
        ticks.await();
        timer.cancel();
        ConcurrentSkipListMap<String, Integer> sorted = new ConcurrentSkipListMap<>();
        for (String key : List.of("b", "a", "c")) sorted.merge(key, 1, Integer::sum);
        for (String key : sorted.keySet()) sorted.remove("z" + key);
        System.out.println(bounded.getCompletedTaskCount() + " " + sorted + sorted.floorKey("bb") + " "
                + new CompletableFuture<String>().completeOnTimeout("late", 3, TimeUnit.MILLISECONDS).thenApplyAsync(String::length).join());
        CompletableFuture<Integer> six = CompletableFuture.supplyAsync(() -> 2).thenCompose(n -> CompletableFuture.supplyAsync(() -> n * 3));
        System.out.println(six.thenCombine(six, Integer::sum).thenApply(n -> n / (n - 12)).handle((n, e) -> n + " " + e).join());
    }
}
