package java.util.concurrent;

import jdk.internal.util.Waiting;

//# file CountDownLatch
public class CountDownLatch {
    private int count;

    public CountDownLatch(int count) {
        if (count < 0) throw new IllegalArgumentException("count < 0");
        this.count = count;
    }

    public long getCount() { return count; }
    public synchronized void await() throws InterruptedException { Waiting.until(this, () -> count == 0); }

    public synchronized boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        return Waiting.until(this, () -> count == 0, timeout, unit);
    }

    public synchronized void countDown() {
        if (count > 0 && --count == 0) notifyAll();
    }
}
//# file Semaphore
public class Semaphore {
    private int permits;

    public Semaphore(int permits) { this.permits = permits; }
    public Semaphore(int permits, boolean fair) { this(permits); }

    public int availablePermits() { return permits; }
    public void acquire() throws InterruptedException { acquire(1); }
    public synchronized void acquireUninterruptibly() { Waiting.uninterruptibly(this, this::tryAcquire); }

    public synchronized void acquire(int count) throws InterruptedException {
        Waiting.until(this, () -> tryAcquire(count));
    }

    public boolean tryAcquire() { return tryAcquire(1); }
    public synchronized boolean tryAcquire(int count) { return permits >= count && (permits -= count) >= 0; }
    public void release() { release(1); }

    public synchronized boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        return Waiting.until(this, this::tryAcquire, timeout, unit);
    }

    public synchronized void release(int count) {
        permits += count;
        notifyAll();
    }
}
//# file CyclicBarrier
public class CyclicBarrier {
    private final int parties;
    private final Runnable action;
    private int waiting, generation;

    public CyclicBarrier(int parties) { this(parties, null); }

    public CyclicBarrier(int parties, Runnable action) {
        this.parties = parties;
        this.action = action;
    }

    public int getParties() { return parties; }
    public int getNumberWaiting() { return waiting; }

    public synchronized int await() throws InterruptedException, BrokenBarrierException {
        int missing = parties - ++waiting, mine = generation;
        if (missing == 0) {
            if (action != null) action.run();
            waiting = 0;
            generation++;
            notifyAll();
        }
        while (generation == mine) wait();
        return missing;
    }
}
