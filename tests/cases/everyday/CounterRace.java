import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class CounterRace {
    static class Counter {
        private final Object lock = new Object();
        private long count;
        void increment() { synchronized (lock) { count++; } }
    }

    static class Worker extends Thread {
        final Counter counter;
        Worker(Counter counter, int id) { super("worker-" + id); this.counter = counter; }
        public void run() {
            for (int i = 0; i < 20000; i++) counter.increment();
            if (getName().endsWith("3")) throw new IllegalStateException("tired");
        }
    }

    public static void main(String[] args) throws Exception {
        Counter counter = new Counter();
        AtomicReference<String> failure = new AtomicReference<>();
        Thread[] workers = new Thread[4];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = new Worker(counter, i);
            workers[i].setUncaughtExceptionHandler((t, e) -> failure.compareAndSet(null, t.getName() + ": " + e.getMessage()));
            workers[i].start();
        }
        for (Thread t : workers) t.join();
        Thread sleeper = new Thread(() -> {
            try { Thread.sleep(60_000); } catch (InterruptedException e) { System.out.println("woken: " + e.getMessage()); }
        });
        sleeper.start();
        sleeper.interrupt();
        sleeper.join();
        System.out.println(counter.count + " " + failure + " " + TimeUnit.HOURS.toMinutes(2));
    }
}
