package java.lang;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.StandardInput;
import jdk.internal.misc.StandardOutput;
import jdk.internal.misc.VM;

public final class System {
    public static InputStream in = new StandardInput();
    public static PrintStream out = new PrintStream(new StandardOutput(1));
    public static PrintStream err = new PrintStream(new StandardOutput(2));

    private System() {}

    public static native void arraycopy(Object source, int from, Object target, int to, int count);
    public static native int identityHashCode(Object object);
    public static native long nanoTime();
    public static native long currentTimeMillis();
    public static native void gc();

    public static void exit(int status) { VM.exit(status); }
    public static void setIn(InputStream stream) { in = stream; }
    public static void setOut(PrintStream stream) { out = stream; }
    public static void setErr(PrintStream stream) { err = stream; }
    public static String lineSeparator() { return "\n"; }
    public static String getenv(String name) { return null; }
    public static String getProperty(String key) { return getProperty(key, null); }
    public static String getProperty(String key, String fallback) { return Properties.ALL.getOrDefault(key, fallback); }
    public static String setProperty(String key, String value) { return Properties.ALL.put(key, value); }

    private static final class Properties {
        static final Map<String, String> ALL = new HashMap<>(Map.of("line.separator", "\n", "file.separator", "/",
                "path.separator", ":", "file.encoding", "UTF-8", "java.version", "25", "java.vm.name", "deoptscope"));
    }
}
