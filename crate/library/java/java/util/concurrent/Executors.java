package java.util.concurrent;

import java.util.*;
import jdk.internal.util.Waiting;

//# file ExecutorService
public interface ExecutorService extends Executor, AutoCloseable {
    <T> Future<T> submit(Callable<T> task);
    Future<?> submit(Runnable task);
    <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException;
    <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException;
    <T> Future<T> submit(Runnable task, T result);
    void shutdown();
    List<Runnable> shutdownNow();
    boolean isShutdown();
    boolean isTerminated();
    boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException;
    void close();
}
//# file Executors
public class Executors {
    private Executors() {}

    public static ExecutorService newFixedThreadPool(int threads) { return new ThreadPool(threads, null); }

    public static ExecutorService newFixedThreadPool(int threads, ThreadFactory factory) {
        return new ThreadPool(threads, factory);
    }

    public static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }

    public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) {
        return newFixedThreadPool(1, factory);
    }

    public static ScheduledExecutorService newScheduledThreadPool(int threads) { return new Scheduler(threads); }
    public static ScheduledExecutorService newSingleThreadScheduledExecutor() { return new Scheduler(1); }
    public static ExecutorService newCachedThreadPool() { return newFixedThreadPool(Integer.MAX_VALUE); }
    //# each name in newCachedThreadPool newThreadPerTaskExecutor
    public static ExecutorService $name$(ThreadFactory factory) { return new ThreadPool(Integer.MAX_VALUE, factory); }
    //# end
    public static ExecutorService newVirtualThreadPerTaskExecutor() {
        return newCachedThreadPool(Thread.ofVirtual().factory());
    }

    public static ExecutorService newWorkStealingPool() { return newCachedThreadPool(); }
}
//# file ThreadPool
/** A worker ends when it finds the queue empty, so a pool that is never shut down does not keep the program alive. */
class ThreadPool implements ExecutorService {
    private static int pools;

    private final Queue<Runnable> queue = new ArrayDeque<>();
    private final List<Thread> workers = new ArrayList<>();
    private final int limit, number = ++pools;
    private final ThreadFactory factory;
    private int started;
    private boolean shutdown;

    ThreadPool(int limit, ThreadFactory factory) {
        if (limit <= 0) throw new IllegalArgumentException();
        this.limit = limit;
        this.factory = factory != null ? factory
                : task -> new Thread(task, "pool-" + number + "-thread-" + (started++ % limit + 1));
    }

    public synchronized void execute(Runnable task) {
        if (shutdown) throw new RejectedExecutionException("Task " + task + " rejected from " + this);
        queue.add(task);
        if (workers.size() == limit) return;
        workers.add(factory.newThread(this::work));
        workers.getLast().start();
    }

    private synchronized Runnable nextTask() {
        if (queue.isEmpty()) workers.remove(Thread.currentThread());
        notifyAll();
        return queue.poll();
    }

    private void work() {
        for (Runnable task; (task = nextTask()) != null; ) {
            try {
                task.run();
            } catch (Throwable e) {
                System.err.print("Exception in thread \"" + Thread.currentThread().getName() + "\" ");
                e.printStackTrace();
            }
        }
    }

    public <T> Future<T> submit(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        execute(future);
        return future;
    }

    public Future<?> submit(Runnable task) { return submit(FutureTask.callable(task, null)); }
    public <T> Future<T> submit(Runnable task, T result) { return submit(FutureTask.callable(task, result)); }
    public void shutdown() { shutdown = true; }
    public boolean isShutdown() { return shutdown; }
    public boolean isTerminated() { return shutdown && workers.isEmpty(); }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        List<Future<T>> futures = new ArrayList<>();
        for (Callable<T> task : tasks) futures.add(submit(task));
        for (Future<T> future : futures) ((Promise<T>) future).awaitDone();
        return futures;
    }

    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        CompletionService<T> results = new ExecutorCompletionService<>(this);
        for (Callable<T> task : tasks) results.submit(task);
        for (int left = tasks.size(); ; ) {
            Promise<T> next = (Promise<T>) results.take();
            if (--left == 0 || next.failure == null) return next.get();
        }
    }

    public synchronized List<Runnable> shutdownNow() {
        List<Runnable> dropped = new ArrayList<>(queue);
        shutdown();
        queue.clear();
        workers.forEach(Thread::interrupt);
        return dropped;
    }

    public synchronized boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return Waiting.until(this, this::isTerminated, timeout, unit);
    }

    public synchronized void close() {
        shutdown();
        Waiting.uninterruptibly(this, this::isTerminated);
    }
}
//# file ForkJoinPool
public class ForkJoinPool extends ThreadPool {
    private static final ForkJoinPool COMMON = new ForkJoinPool();

    private final int parallelism;

    public ForkJoinPool() { this(1); }

    public ForkJoinPool(int parallelism) {
        super(Integer.MAX_VALUE, task -> {
            Thread worker = new Thread(task, "ForkJoinPool.commonPool-worker-1");
            worker.setDaemon(true);
            return worker;
        });
        this.parallelism = parallelism;
    }

    public static ForkJoinPool commonPool() { return COMMON; }
    public static int getCommonPoolParallelism() { return 1; }
    public int getParallelism() { return parallelism; }
    public <T> T invoke(ForkJoinTask<T> task) { return task.invoke(); }
    public <T> ForkJoinTask<T> submit(ForkJoinTask<T> task) { return task.fork(); }
    public ForkJoinTask<?> submit(Runnable task) { return submit(FutureTask.callable(task, null)); }

    public <T> ForkJoinTask<T> submit(Callable<T> task) {
        return new ForkJoinTask<T>() {
            T result() throws Exception { return task.call(); }
        }.fork();
    }
}
//# file ForkJoinTask
/** Forking runs the task at once. */
public abstract class ForkJoinTask<V> extends Promise<V> {
    ForkJoinTask() {}

    abstract V result() throws Exception;
    public final V invoke() { return join(); }
    public static void invokeAll(ForkJoinTask<?> a, ForkJoinTask<?> b) { invokeAll(Arrays.asList(a, b)); }
    public static void invokeAll(ForkJoinTask<?>... tasks) { invokeAll(Arrays.asList(tasks)); }

    public static <T extends ForkJoinTask<?>> Collection<T> invokeAll(Collection<T> tasks) {
        for (T task : tasks) task.join();
        return tasks;
    }

    public final ForkJoinTask<V> fork() {
        settleWith(this::result);
        return this;
    }

    public final V join() {
        fork();
        if (failure instanceof Error) throw (Error) failure;
        if (failure != null) {
            throw failure instanceof RuntimeException ? (RuntimeException) failure : new RuntimeException(failure);
        }
        return value;
    }
}
//# file RecursiveTask
public abstract class RecursiveTask<V> extends ForkJoinTask<V> {
    public RecursiveTask() {}

    protected abstract V compute();
    final V result() { return compute(); }
}
//# file RecursiveAction
public abstract class RecursiveAction extends ForkJoinTask<Void> {
    public RecursiveAction() {}

    protected abstract void compute();

    final Void result() {
        compute();
        return null;
    }
}
//# file CompletionService
public interface CompletionService<V> {
    Future<V> submit(Callable<V> task);
    Future<V> take() throws InterruptedException;
}
//# file ExecutorCompletionService
public class ExecutorCompletionService<V> implements CompletionService<V> {
    private final Executor executor;
    private final BlockingQueue<Future<V>> finished = new LinkedBlockingQueue<>();

    public ExecutorCompletionService(Executor executor) { this.executor = executor; }

    public Future<V> take() throws InterruptedException { return finished.take(); }

    public Future<V> submit(Callable<V> task) {
        FutureTask<V> future = new FutureTask<>(task);
        future.whenDone(() -> finished.add(future));
        executor.execute(future);
        return future;
    }
}
