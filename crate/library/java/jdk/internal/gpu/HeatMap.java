package jdk.internal.gpu;

import java.util.concurrent.atomic.AtomicLong;

/** The built-in probe. It logs each array access of a launch; the host reads the log and empties it. */
public final class HeatMap {
    private static final int CAPACITY = 1 << 20;

    private static final AtomicLong COUNT = new AtomicLong();
    private static final Object[] ARRAYS = new Object[CAPACITY];
    private static final int[] INDICES = new int[CAPACITY], WORK_ITEMS = new int[CAPACITY];
    private static final boolean[] WRITES = new boolean[CAPACITY];

    private HeatMap() {}

    public static void afterLoad(Object array, int index) { log(array, index, false); }
    public static void afterStore(Object array, int index) { log(array, index, true); }

    private static void log(Object array, int index, boolean writes) {
        long count = COUNT.getAndIncrement();
        if (count >= CAPACITY) return;
        int at = (int) count;
        ARRAYS[at] = array;
        INDICES[at] = index;
        WORK_ITEMS[at] = Sumatra.workItem();
        WRITES[at] = writes;
    }
}
