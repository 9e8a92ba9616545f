package java.util.concurrent;

import java.util.*;
import java.util.function.*;
import jdk.internal.util.Waiting;

//# file Promise
/** A value or a failure that arrives once. */
abstract class Promise<V> implements Future<V> {
    V value;
    Throwable failure;
    private boolean done;
    private Runnable listener;

    final boolean settle(V value, Throwable failure) {
        synchronized (this) {
            if (done) return false;
            this.value = value;
            this.failure = failure;
            done = true;
            notifyAll();
        }
        if (listener != null) listener.run();
        return true;
    }

    final void settleWith(Callable<? extends V> task) {
        try {
            if (!done) settle(task.call(), null);
        } catch (Throwable e) {
            settle(null, wrap(e));
        }
    }

    /** The listener added last runs first. */
    final void whenDone(Runnable action) {
        synchronized (this) {
            if (!done) {
                Runnable earlier = listener;
                listener = () -> {
                    action.run();
                    if (earlier != null) earlier.run();
                };
                return;
            }
        }
        action.run();
    }

    Throwable wrap(Throwable e) { return e; }
    final synchronized void awaitDone() { Waiting.uninterruptibly(this, this::isDone); }
    public boolean isDone() { return done; }
    public boolean isCancelled() { return failure instanceof CancellationException; }
    public boolean cancel(boolean mayInterrupt) { return settle(null, new CancellationException()); }

    public synchronized V get() throws InterruptedException, ExecutionException {
        while (!done) wait();
        if (isCancelled()) throw (CancellationException) failure;
        if (failure != null) {
            throw new ExecutionException(failure instanceof CompletionException ? failure.getCause() : failure);
        }
        return value;
    }

    public synchronized V get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (!Waiting.until(this, this::isDone, timeout, unit)) throw new TimeoutException();
        return get();
    }
}
//# file FutureTask
public class FutureTask<V> extends Promise<V> implements Runnable {
    private final Callable<V> task;
    private Thread runner;

    public FutureTask(Callable<V> task) { this.task = task; }
    public FutureTask(Runnable task, V result) { this(callable(task, result)); }

    static <V> Callable<V> callable(Runnable task, V result) {
        return () -> {
            task.run();
            return result;
        };
    }

    public void run() {
        runner = Thread.currentThread();
        settleWith(task);
        if (isCancelled()) Thread.interrupted();
    }

    public boolean cancel(boolean mayInterrupt) {
        boolean cancelled = super.cancel(mayInterrupt);
        if (cancelled && mayInterrupt && runner != null) runner.interrupt();
        return cancelled;
    }
}
//# file CompletionStage
public interface CompletionStage<T> {
    CompletableFuture<T> toCompletableFuture();
}
//# file CompletableFuture
public class CompletableFuture<T> extends Promise<T> implements CompletionStage<T> {
    public CompletableFuture() {}

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> task) {
        return supplyAsync(task, ForkJoinPool.commonPool());
    }

    public static CompletableFuture<Void> runAsync(Runnable task) { return runAsync(task, ForkJoinPool.commonPool()); }

    public static CompletableFuture<Void> runAsync(Runnable task, Executor on) {
        return start(FutureTask.callable(task, null), on);
    }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor on) { return start(task::get, on); }
    public static <U> CompletableFuture<U> completedFuture(U value) { return start(() -> value, Runnable::run); }

    public static <U> CompletableFuture<U> failedFuture(Throwable failure) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.settle(null, failure);
        return future;
    }

    private static <U> CompletableFuture<U> start(Callable<U> task, Executor on) {
        CompletableFuture<U> future = new CompletableFuture<>();
        on.execute(() -> future.settleWith(task));
        return future;
    }

    public static CompletableFuture<Void> allOf(CompletableFuture<?>... all) {
        CompletableFuture<Void> rest = completedFuture(null);
        for (CompletableFuture<?> one : all) rest = rest.thenCombine(one, (a, b) -> null);
        return rest;
    }

    public static CompletableFuture<Object> anyOf(CompletableFuture<?>... all) {
        CompletableFuture<Object> first = new CompletableFuture<>();
        for (CompletableFuture<?> one : all) one.whenDone(() -> first.settleWith(one::join));
        return first;
    }

    CompletionException wrap(Throwable e) {
        return e instanceof CompletionException ? (CompletionException) e : new CompletionException(e);
    }

    private <U> CompletableFuture<U> then(Callable<U> task) { return start(task, this::whenDone); }
    public CompletableFuture<T> toCompletableFuture() { return this; }
    public boolean complete(T value) { return settle(value, null); }
    public boolean completeExceptionally(Throwable failure) { return settle(null, failure); }
    public boolean isCompletedExceptionally() { return failure != null; }
    public T getNow(T fallback) { return isDone() ? join() : fallback; }

    public <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> f) {
        return then(() -> f.apply(join()));
    }

    //# each G:R:name:Type in <U>:U:thenApply:Function<?~super~T,~?~extends~U> :Void:thenAccept:Consumer<?~super~T>
    //# and :Void:thenRun:Runnable <U>:U:thenCompose:Function<?~super~T,~?~extends~CompletionStage<U>>
    //# and <U>:U:handle:BiFunction<?~super~T,~Throwable,~?~extends~U>
    //# and :T:whenComplete:BiConsumer<?~super~T,~?~super~Throwable>

    public $G$ CompletableFuture<$R$> $name$Async($Type$ f) { return $name$Async(f, ForkJoinPool.commonPool()); }
    public $G$ CompletableFuture<$R$> $name$Async($Type$ f, Executor on) { return movedTo(on, next -> next.$name$(f)); }
    //# end

    /** Adds a stage to a copy of this future, which the executor completes. */
    private <U> CompletableFuture<U> movedTo(Executor on, Function<CompletableFuture<T>, CompletableFuture<U>> stage) {
        CompletableFuture<T> copy = new CompletableFuture<>();
        CompletableFuture<U> result = stage.apply(copy);
        whenDone(() -> on.execute(() -> copy.settle(value, failure)));
        return result;
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit) {
        return task -> new CompletableFuture<>().afterTimeout(delay, unit, task);
    }

    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        return afterTimeout(timeout, unit, () -> settle(null, new TimeoutException()));
    }

    public CompletableFuture<T> completeOnTimeout(T fallback, long timeout, TimeUnit unit) {
        return afterTimeout(timeout, unit, () -> complete(fallback));
    }

    private CompletableFuture<T> afterTimeout(long timeout, TimeUnit unit, Runnable action) {
        start(() -> {
            synchronized (this) {
                if (Waiting.until(this, this::isDone, timeout, unit)) return null;
            }
            return FutureTask.callable(action, null).call();
        }, ForkJoinPool.commonPool());
        return this;
    }

    public <U> CompletableFuture<U> applyToEither(CompletionStage<? extends T> other, Function<? super T, U> f) {
        return anyOf(this, other.toCompletableFuture()).thenApply(x -> f.apply((T) x));
    }

    public <U> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> f) {
        return allOf(this, other.toCompletableFuture())
                .thenRun(() -> f.accept(join(), other.toCompletableFuture().join()));
    }

    public CompletableFuture<Void> thenAccept(Consumer<? super T> f) {
        return then(FutureTask.callable(() -> f.accept(join()), null));
    }

    public CompletableFuture<Void> thenRun(Runnable action) { return thenAccept(x -> action.run()); }

    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> f) {
        return then(() -> f.apply(value, failure));
    }

    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> f) {
        return then(() -> failure == null ? value : f.apply(failure));
    }

    public T join() {
        awaitDone();
        if (failure != null) throw isCancelled() ? (CancellationException) failure : wrap(failure);
        return value;
    }

    public CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        return then(() -> {
            action.accept(value, failure);
            return join();
        });
    }

    public <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> f) {
        CompletableFuture<CompletableFuture<U>> outer = then(() -> f.apply(join()).toCompletableFuture());
        return start(() -> outer.join().join(),
                task -> outer.whenDone(() -> (outer.value == null ? outer : outer.value).whenDone(task)));
    }

    public <U, V> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> f) {
        CompletableFuture<? extends U> second = other.toCompletableFuture();
        return start(() -> f.apply(join(), second.join()), task -> whenDone(() -> second.whenDone(task)));
    }
}
