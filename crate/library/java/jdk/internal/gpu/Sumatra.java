package jdk.internal.gpu;

import java.util.function.IntConsumer;

/** The one way onto the device. */
public final class Sumatra {
    private Sumatra() {}

    /** Runs {@code kernel} once for each work-item from {@code from} up to {@code to}, which is the greater. */
    public static native void launch(int from, int to, IntConsumer kernel);

    /** The stream's value for the work-item that calls this. */
    public static native int workItem();

    /** The root of a kernel whose own method is synchronized. */
    public static void call(IntConsumer kernel, int item) { kernel.accept(item); }

    /** What the virtual machine runs in place of a launch from a work-item or a class initialiser. */
    public static void serial(int from, int to, IntConsumer kernel) {
        for (int i = from; i < to; i++) kernel.accept(i);
    }
}
