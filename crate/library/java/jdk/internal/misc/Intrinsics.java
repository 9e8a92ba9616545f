package jdk.internal.misc;

/** Atomic access to the word at a byte offset in an object. The interpreter and the device both do these. */
public final class Intrinsics {
    /** Where an object's only field lies if it has four bytes. One of eight lies four bytes later. */
    public static final long FIRST_FIELD = 12;
    public static final long ARRAY_BASE = 16;

    private Intrinsics() {}

    public static native boolean compareAndSetReference(Object object, long offset, Object expected, Object value);
    //# each int long

    public static native boolean compareAndSet$T$(Object object, long offset, $t$ expected, $t$ value);
    public static native $t$ getAndAdd$T$(Object object, long offset, $t$ delta);
    public static native $t$ getAndSet$T$(Object object, long offset, $t$ value);
    public static native $t$ get$T$Volatile(Object object, long offset);
    public static native void put$T$Volatile(Object object, long offset, $t$ value);
    //# end
}
