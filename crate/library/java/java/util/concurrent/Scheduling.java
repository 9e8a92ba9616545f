package java.util.concurrent;

import java.util.*;
import jdk.internal.util.Waiting;

//# file ScheduledFuture
public interface ScheduledFuture<V> extends Future<V> {}
//# file ScheduledExecutorService
public interface ScheduledExecutorService extends ExecutorService {
    ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit);
    <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit);
    //# each Way in AtFixedRate WithFixedDelay
    ScheduledFuture<?> schedule$Way$(Runnable task, long delay, long period, TimeUnit unit);
    //# end
}
//# file Scheduler
/** Each scheduled task waits on a thread of its own. */
final class Scheduler extends ThreadPool implements ScheduledExecutorService {
    private static final class Alarm<V> extends Promise<V> implements ScheduledFuture<V> {}

    private final List<Alarm<?>> repeating = new ArrayList<>();
    private final Semaphore turns;

    Scheduler(int threads) {
        super(Integer.MAX_VALUE, null);
        turns = new Semaphore(Math.max(threads, 1));
    }

    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return schedule(FutureTask.callable(task, null), delay, unit);
    }

    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        Alarm<V> alarm = new Alarm<>();
        execute(() -> alarm.settleWith(() -> runAfter(alarm, task, delay, unit)));
        return alarm;
    }

    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        return scheduleWithFixedDelay(task, delay, period, unit);
    }

    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long period, TimeUnit unit) {
        Alarm<Object> alarm = new Alarm<>();
        repeating.add(alarm);
        execute(() -> alarm.settleWith(() -> {
            for (long wait = delay; !alarm.isDone(); wait = period) {
                runAfter(alarm, FutureTask.callable(task, null), wait, unit);
            }
            return null;
        }));
        return alarm;
    }

    private <V> V runAfter(Alarm<V> alarm, Callable<V> task, long delay, TimeUnit unit) throws Exception {
        synchronized (alarm) {
            if (Waiting.until(alarm, alarm::isDone, delay, unit)) return null;
        }
        turns.acquire();
        try {
            return task.call();
        } finally {
            turns.release();
        }
    }

    public void shutdown() {
        super.shutdown();
        for (Alarm<?> alarm : repeating) alarm.cancel(false);
    }
}
