package java.util.concurrent;

import java.util.*;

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
