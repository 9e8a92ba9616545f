package java.util.concurrent;

import java.util.*;

//# file Callable
public interface Callable<V> {
    V call() throws Exception;
}
//# file Executor
public interface Executor {
    void execute(Runnable task);
}
//# file ThreadFactory
public interface ThreadFactory {
    Thread newThread(Runnable task);
}
//# file Future
public interface Future<V> {
    boolean cancel(boolean mayInterrupt);
    boolean isCancelled();
    boolean isDone();
    V get() throws InterruptedException, ExecutionException;
    V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException;

    default V resultNow() {
        try {
            if (!isDone()) throw new IllegalStateException("Task has not completed");
            return get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException("Task completed with exception");
        }
    }
}
//# file ConcurrentMap
public interface ConcurrentMap<K, V> extends Map<K, V> {}
//# file BlockingQueue
public interface BlockingQueue<E> extends Queue<E> {
    void put(E element) throws InterruptedException;
    E take() throws InterruptedException;
    boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException;
    E poll(long timeout, TimeUnit unit) throws InterruptedException;
    int remainingCapacity();
    int drainTo(Collection<? super E> target);
}
//# each Name:Parent in Execution:Exception Completion:RuntimeException
//# file $Name$Exception
public class $Name$Exception extends $Parent$ {
    public $Name$Exception(Throwable cause) { super(cause); }
    public $Name$Exception(String message, Throwable cause) { super(message, cause); }
}
//# end
//# each Name:Parent in Timeout:Exception BrokenBarrier:Exception Cancellation:IllegalStateException
//# and RejectedExecution:RuntimeException
//# file $Name$Exception
public class $Name$Exception extends $Parent$ {
    public $Name$Exception() {}
    public $Name$Exception(String message) { super(message); }
}
//# end
//# file TimeUnit
public enum TimeUnit {
    NANOSECONDS(1), MICROSECONDS(1_000), MILLISECONDS(1_000_000), SECONDS(1_000_000_000), MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L), DAYS(86_400_000_000_000L);

    private final long nanos;

    TimeUnit(long nanos) { this.nanos = nanos; }

    public long convert(long amount, TimeUnit from) {
        if (from.nanos <= nanos) return amount / (nanos / from.nanos);
        long factor = from.nanos / nanos, limit = Long.MAX_VALUE / factor;
        return amount > limit ? Long.MAX_VALUE : amount < -limit ? Long.MIN_VALUE : amount * factor;
    }

    //# each Unit:UNIT in Nanos:NANOSECONDS Micros:MICROSECONDS Millis:MILLISECONDS Seconds:SECONDS Minutes:MINUTES
    //# and Hours:HOURS Days:DAYS
    public long to$Unit$(long amount) { return $UNIT$.convert(amount, this); }
    //# end
    public void sleep(long amount) throws InterruptedException { Thread.sleep(toMillis(Math.max(0, amount))); }
}
//# file ThreadLocalRandom
public final class ThreadLocalRandom extends Random {
    private static final ThreadLocalRandom SHARED = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() { return SHARED; }
}
