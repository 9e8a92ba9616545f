package java.lang;

import jdk.internal.misc.Errors;

public class Object {
    public Object() {}

    public final native Class<?> getClass();
    public native int hashCode();
    public boolean equals(Object other) { return this == other; }
    protected native Object clone() throws CloneNotSupportedException;
    public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    protected void finalize() throws Throwable {}

    public final native void notify();
    public final native void notifyAll();
    private native void wait0(long millis);
    public final void wait() throws InterruptedException { wait(0); }

    public final void wait(long millis) throws InterruptedException {
        if (millis < 0) throw Errors.argument("timeout value is negative");
        Thread.checkInterrupt();
        wait0(millis);
        Thread.checkInterrupt();
    }
}
