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

    public static ExecutorService newFixedThreadPool(int threads) { return newFixedThreadPool(threads, null); }

    public static ExecutorService newFixedThreadPool(int threads, ThreadFactory factory) {
        return new ThreadPoolExecutor(threads, threads, 0, null, new LinkedBlockingQueue<>(), factory);
    }

    public static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }

    public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) {
        return newFixedThreadPool(1, factory);
    }

    public static ScheduledExecutorService newScheduledThreadPool(int threads) { return new Scheduler(threads); }
    public static ScheduledExecutorService newSingleThreadScheduledExecutor() { return new Scheduler(1); }
    public static ExecutorService newCachedThreadPool() { return newFixedThreadPool(Integer.MAX_VALUE); }
    //# each name in newCachedThreadPool newThreadPerTaskExecutor

    public static ExecutorService $name$(ThreadFactory factory) {
        return newFixedThreadPool(Integer.MAX_VALUE, factory);
    }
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

    final BlockingQueue<Runnable> queue;
    final List<Thread> workers = new ArrayList<>();
    final int core, limit;
    long completed;
    private final ThreadFactory factory;
    private int started;
    private boolean shutdown;

    ThreadPool(int limit, ThreadFactory factory) { this(limit, limit, new LinkedBlockingQueue<>(), factory); }

    ThreadPool(int core, int limit, BlockingQueue<Runnable> queue, ThreadFactory factory) {
        if (limit <= 0 || core < 0 || core > limit) throw new IllegalArgumentException();
        this.core = core;
        this.limit = limit;
        this.queue = queue;
        String prefix = factory == null ? "pool-" + ++pools + "-thread-" : null;
        this.factory = factory != null ? factory : task -> new Thread(task, prefix + (started++ % limit + 1));
    }

    public void execute(Runnable task) {
        if (!admit(task)) reject(task);
    }

    void reject(Runnable task) { throw new RejectedExecutionException("Task " + task + " rejected from " + this); }

    private synchronized boolean admit(Runnable task) {
        if (shutdown) return false;
        if (workers.size() >= Math.max(core, 1) && queue.offer(task)) return true;
        if (workers.size() == limit) return false;
        workers.add(factory.newThread(() -> work(task)));
        workers.getLast().start();
        return true;
    }

    private synchronized Runnable nextTask() {
        completed++;
        if (queue.isEmpty()) workers.remove(Thread.currentThread());
        notifyAll();
        return queue.poll();
    }

    private void work(Runnable first) {
        for (Runnable task = first; task != null; task = nextTask()) {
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
//# file RejectedExecutionHandler
public interface RejectedExecutionHandler {
    void rejectedExecution(Runnable task, ThreadPoolExecutor pool);
}
//# file ThreadPoolExecutor
public class ThreadPoolExecutor extends ThreadPool {
    private RejectedExecutionHandler handler;

    public ThreadPoolExecutor(int core, int limit, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        super(core, limit, queue, null);
    }

    public ThreadPoolExecutor(int core, int limit, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory) {
        super(core, limit, queue, factory);
    }

    public ThreadPoolExecutor(int core, int limit, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            RejectedExecutionHandler handler) {
        this(core, limit, keepAlive, unit, queue, null, handler);
    }

    public ThreadPoolExecutor(int core, int limit, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory, RejectedExecutionHandler handler) {
        super(core, limit, queue, factory);
        this.handler = handler;
    }

    public int getCorePoolSize() { return core; }
    public int getMaximumPoolSize() { return limit; }
    public int getActiveCount() { return workers.size(); }
    public long getCompletedTaskCount() { return completed; }
    public long getTaskCount() { return completed + workers.size() + queue.size(); }
    public BlockingQueue<Runnable> getQueue() { return queue; }

    void reject(Runnable task) {
        if (handler == null) super.reject(task);
        else handler.rejectedExecution(task, this);
    }

    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            if (!pool.isShutdown()) task.run();
        }
    }
}
