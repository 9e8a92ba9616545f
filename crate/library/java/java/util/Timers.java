package java.util;

import java.util.concurrent.*;

//# file TimerTask
public abstract class TimerTask implements Runnable {
    Future<?> future;

    protected TimerTask() {}

    public boolean cancel() { return future != null && future.cancel(false); }
}
//# file Timer
public class Timer {
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final List<TimerTask> tasks = new ArrayList<>();

    public Timer() {}

    public void cancel() { tasks.forEach(TimerTask::cancel); }
    public void schedule(TimerTask task, long delay, long period) { scheduleAtFixedRate(task, delay, period); }

    public void schedule(TimerTask task, long delay) {
        tasks.add(task);
        task.future = clock.schedule(task, delay, TimeUnit.MILLISECONDS);
    }

    public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
        tasks.add(task);
        task.future = clock.scheduleAtFixedRate(task, delay, period, TimeUnit.MILLISECONDS);
    }
}
