package java.lang;

import jdk.internal.misc.VM;

public class Runtime {
    private static final Runtime INSTANCE = new Runtime();

    private Runtime() {}

    public static Runtime getRuntime() { return INSTANCE; }
    public int availableProcessors() { return 1; }
    public long freeMemory() { return VM.memory(VM.FREE_MEMORY); }
    public long totalMemory() { return VM.memory(VM.TOTAL_MEMORY); }
    public long maxMemory() { return VM.memory(VM.MAX_MEMORY); }
    public void gc() { System.gc(); }
    public void exit(int status) { VM.exit(status); }
    public void halt(int status) { VM.exit(status); }
}
