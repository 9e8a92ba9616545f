package jdk.internal.misc;

/** What the library asks of the virtual machine. A device can do none of it. */
public final class VM {
    public static final int ALPHABETIC = 1, LOWERCASE = 2, UPPERCASE = 4;
    public static final int FREE_MEMORY = 0, TOTAL_MEMORY = 1, MAX_MEMORY = 2;

    private VM() {}

    /** Writes characters as UTF-8 to standard output (1) or standard error (2). */
    public static native void write(int fd, char[] chars, int offset, int count);
    public static native void writeBytes(int fd, byte[] bytes, int offset, int count);
    /** Reads at least one byte, or gives -1 at the end of the input. */
    public static native int readStdin(byte[] bytes, int offset, int count);
    public static native void exit(int status);
    public static native long memory(int which);

    public static native Thread threadObject();
    public static native void setThreadObject(Thread thread);
    /** Ends the thread's wait early, if it is waiting. */
    public static native void wake(Thread thread);

    /** The text is a valid decimal number. */
    public static native double parseDouble(String text);
    public static native float parseFloat(String text);

    public static native int charFlags(int codePoint);
    public static native String toUpperCase(String text);
    public static native String toLowerCase(String text);

    public static native Object backtrace(Throwable throwable);
    /** Four strings for each frame, youngest first: class, method, source file and line. */
    public static native String[] decodeBacktrace(Object backtrace);
    public static native String nullPointerMessage(Object backtrace);
}
