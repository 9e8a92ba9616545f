package java.lang;

import java.util.Map;
import jdk.internal.misc.VM;

/** A green thread of the virtual machine. Sleeping and joining are waits on a monitor. */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable exception);
    }

    private static int unnamedCount, createdCount;
    private static UncaughtExceptionHandler defaultHandler;

    private final Runnable task;
    private final int id = ++createdCount;
    private String name;
    private boolean daemon, virtual, started, ended;
    private volatile boolean interrupted;
    private int priority = NORM_PRIORITY;
    private UncaughtExceptionHandler handler;
    /** This thread's values of thread-local variables. */
    Map<Object, Object> locals;

    public Thread() { this((Runnable) null); }
    public Thread(Runnable task) { this(task, "Thread-" + unnamedCount++); }
    public Thread(String name) { this(null, name); }
    public Thread(ThreadGroup group, Runnable task, String name, long stackSize) { this(task, name); }

    public Thread(Runnable task, String name) {
        this.task = task;
        this.name = name;
    }

    public static native boolean holdsLock(Object object);
    public static native void yield();
    private native void start0();

    public static Thread currentThread() {
        Thread thread = VM.threadObject();
        if (thread == null) {
            thread = new Thread("main");
            thread.started = true;
            VM.setThreadObject(thread);
        }
        return thread;
    }

    /** Where the virtual machine starts a new thread. */
    private static void enter(Thread thread) {
        try {
            thread.run();
        } catch (Throwable exception) {
            reportUncaught(exception);
        } finally {
            leave();
        }
    }

    /** Wakes the threads that have joined this one. Also called by the virtual machine, when main ends. */
    private static void leave() {
        Thread thread = currentThread();
        synchronized (thread) {
            thread.ended = true;
            thread.notifyAll();
        }
    }

    /** Also called by the virtual machine, when main throws. */
    private static void reportUncaught(Throwable exception) {
        Thread thread = currentThread();
        UncaughtExceptionHandler handler = thread.handler != null ? thread.handler : defaultHandler;
        if (handler != null) {
            handler.uncaughtException(thread, exception);
        } else {
            System.err.print("Exception in thread \"" + thread.name + "\" ");
            exception.printStackTrace(System.err);
        }
    }

    public void run() {
        if (task != null) task.run();
    }

    public void start() {
        if (started) throw new IllegalThreadStateException();
        started = true;
        start0();
    }

    public static Thread startVirtualThread(Runnable task) { return ofVirtual().start(task); }
    public static Builder.OfVirtual ofVirtual() { return new Maker(true); }
    public static Builder.OfPlatform ofPlatform() { return new Maker(false); }
    public final boolean isVirtual() { return virtual; }

    public interface Builder {
        Builder name(String name);
        Builder name(String prefix, long first);
        Thread unstarted(Runnable task);
        default java.util.concurrent.ThreadFactory factory() { return this::unstarted; }

        default Thread start(Runnable task) {
            Thread thread = unstarted(task);
            thread.start();
            return thread;
        }
        //# each Kind in Virtual Platform

        interface Of$Kind$ extends Builder {
            Of$Kind$ name(String name);
            Of$Kind$ name(String prefix, long first);
        }
        //# end
    }

    private static final class Maker implements Builder.OfVirtual, Builder.OfPlatform {
        private final boolean virtual;
        private String name;
        private long number;

        Maker(boolean virtual) { this.virtual = virtual; }

        public Maker name(String name) { return name(name, -1); }

        public Maker name(String prefix, long first) {
            name = prefix;
            number = first;
            return this;
        }

        public Thread unstarted(Runnable task) {
            Thread thread = name != null ? new Thread(task, number < 0 ? name : name + number++)
                    : virtual ? new Thread(task, "") : new Thread(task);
            thread.daemon = thread.virtual = virtual;
            return thread;
        }
    }

    public final synchronized void join() throws InterruptedException {
        while (isAlive()) wait();
    }

    public final synchronized void join(long millis) throws InterruptedException {
        if (millis == 0) join();
        else if (isAlive()) wait(millis);
    }

    public static void sleep(long millis) throws InterruptedException {
        Object alarm = new Object();
        try {
            synchronized (alarm) {
                if (millis != 0) alarm.wait(millis);
            }
        } catch (InterruptedException e) {
            throw new InterruptedException("sleep interrupted");
        }
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(nanos > 0 ? millis + 1 : millis);
    }

    public static void sleep(java.time.Duration duration) throws InterruptedException { sleep(duration.toMillis()); }

    public void interrupt() {
        interrupted = true;
        VM.wake(this);
    }

    public static boolean interrupted() {
        Thread thread = VM.threadObject();
        if (thread == null || !thread.interrupted) return false;
        thread.interrupted = false;
        return true;
    }

    static void checkInterrupt() throws InterruptedException {
        if (interrupted()) throw new InterruptedException();
    }

    public static void onSpinWait() {}
    public boolean isInterrupted() { return interrupted; }
    public final boolean isAlive() { return started && !ended; }
    public State getState() { return ended ? State.TERMINATED : started ? State.RUNNABLE : State.NEW; }
    public final String getName() { return name; }
    public final void setName(String name) { this.name = name; }
    public final boolean isDaemon() { return daemon; }
    public final void setDaemon(boolean on) { daemon = on; }
    public final int getPriority() { return priority; }
    public final void setPriority(int priority) { this.priority = priority; }
    public long getId() { return id; }
    public final long threadId() { return id; }
    public StackTraceElement[] getStackTrace() { return new Throwable().getStackTrace(); }
    public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }
    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler h) { defaultHandler = h; }
    public String toString() { return "Thread[#" + id + "," + name + "," + priority + ",main]"; }
}
