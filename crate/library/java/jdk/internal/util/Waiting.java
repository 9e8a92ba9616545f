package jdk.internal.util;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits on a monitor, which the caller holds, until a condition is met. */
public final class Waiting {
    private Waiting() {}

    public static void until(Object monitor, BooleanSupplier ready) throws InterruptedException {
        while (!ready.getAsBoolean()) monitor.wait();
    }

    /** Answers whether the condition was met in time. */
    public static boolean until(Object monitor, BooleanSupplier ready, long timeout, TimeUnit unit)
            throws InterruptedException {
        for (long start = System.nanoTime(); !ready.getAsBoolean(); ) {
            long left = unit.toNanos(timeout) - (System.nanoTime() - start);
            if (left <= 0) return false;
            monitor.wait(left / 1_000_000 + 1);
        }
        return true;
    }

    /** An interrupt is left for later. */
    public static void uninterruptibly(Object monitor, BooleanSupplier ready) {
        try {
            until(monitor, ready);
        } catch (InterruptedException e) {
            uninterruptibly(monitor, ready);
            Thread.currentThread().interrupt();
        }
    }
}
