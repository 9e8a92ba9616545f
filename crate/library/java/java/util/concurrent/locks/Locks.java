package java.util.concurrent.locks;

import java.util.concurrent.TimeUnit;
import jdk.internal.util.Waiting;

//# file Lock
public interface Lock {
    void lock();
    void lockInterruptibly() throws InterruptedException;
    boolean tryLock();
    boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException;
    void unlock();
    Condition newCondition();
}
//# file Condition
public interface Condition {
    void await() throws InterruptedException;
    boolean await(long timeout, TimeUnit unit) throws InterruptedException;
    void signal();
    void signalAll();
}
//# file ReadWriteLock
public interface ReadWriteLock {
    Lock readLock();
    Lock writeLock();
}
//# file ReentrantLock
public class ReentrantLock implements Lock {
    private Thread owner;
    private int holds;
    /** Holders of the read lock, when this is the write lock. */
    int readers;

    public ReentrantLock() {}
    public ReentrantLock(boolean fair) {}

    public boolean isLocked() { return owner != null; }
    public boolean isHeldByCurrentThread() { return owner == Thread.currentThread(); }
    public int getHoldCount() { return isHeldByCurrentThread() ? holds : 0; }
    public synchronized void lock() { Waiting.uninterruptibly(this, this::tryLock); }
    public synchronized void lockInterruptibly() throws InterruptedException { Waiting.until(this, this::tryLock); }
    public Condition newCondition() { return new Waiters(); }

    public synchronized boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        return Waiting.until(this, this::tryLock, timeout, unit);
    }

    public synchronized boolean tryLock() {
        if ((owner != null || readers > 0) && !isHeldByCurrentThread()) return false;
        owner = Thread.currentThread();
        holds++;
        return true;
    }

    private void checkHeld() {
        if (!isHeldByCurrentThread()) throw new IllegalMonitorStateException();
    }

    public synchronized void unlock() {
        checkHeld();
        if (--holds > 0) return;
        owner = null;
        notifyAll();
    }

    /** Each waiter takes a ticket, and signals call the tickets in turn. */
    private final class Waiters implements Condition {
        private final java.util.Queue<Object> tickets = new java.util.ArrayDeque<>();

        public void await() throws InterruptedException { await(-1, null); }

        public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
            ReentrantLock lock = ReentrantLock.this;
            synchronized (lock) {
                checkHeld();
                Object ticket = new Object();
                int held = holds;
                tickets.add(ticket);
                holds = 1;
                unlock();
                try {
                    if (unit != null) return Waiting.until(lock, () -> !tickets.contains(ticket), timeout, unit);
                    while (tickets.contains(ticket)) lock.wait();
                    return true;
                } finally {
                    tickets.remove(ticket);
                    lock();
                    holds = held;
                }
            }
        }
        //# each signal:call in signal:poll signalAll:clear

        public void $signal$() {
            synchronized (ReentrantLock.this) {
                checkHeld();
                tickets.$call$();
            }
        }
        //# end
    }
}
//# file ReentrantReadWriteLock
public class ReentrantReadWriteLock implements ReadWriteLock {
    private final WriteLock write = new WriteLock();
    private final ReadLock read = new ReadLock(write);

    public ReentrantReadWriteLock() {}
    public ReentrantReadWriteLock(boolean fair) {}

    public ReadLock readLock() { return read; }
    public WriteLock writeLock() { return write; }

    public static class WriteLock extends ReentrantLock {
        WriteLock() {}
    }

    public static class ReadLock implements Lock {
        private final ReentrantLock write;

        ReadLock(ReentrantLock write) { this.write = write; }

        public Condition newCondition() { throw new UnsupportedOperationException(); }
        public void lockInterruptibly() { lock(); }

        public void lock() {
            synchronized (write) {
                Waiting.uninterruptibly(write, this::tryLock);
            }
        }

        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            synchronized (write) {
                return Waiting.until(write, this::tryLock, timeout, unit);
            }
        }

        public boolean tryLock() {
            synchronized (write) {
                return (!write.isLocked() || write.isHeldByCurrentThread()) && ++write.readers > 0;
            }
        }

        public void unlock() {
            synchronized (write) {
                write.readers--;
                write.notifyAll();
            }
        }
    }
}
