import java.io.IOException;

/** try, catch, finally, resources and synchronized, left in every way. */
public class Handlers {
    static final StringBuilder log = new StringBuilder();

    static class Resource implements AutoCloseable {
        final String name;
        Resource(String name) { this.name = name; log.append("+" + name); }
        @Override public void close() throws IOException {
            log.append("-" + name);
            if (name.startsWith("bad")) throw new IOException(name);
        }
    }

    static void fail(int how) throws IOException {
        if (how == 1) throw new IOException("io");
        if (how == 2) throw new IllegalStateException("state");
        if (how == 3) throw new Error("error");
    }

    static long exits(int how) {
        for (int i = 0; i < 2; i++) {
            try {
                try {
                    if (how == 4) continue;
                    if (how == 5) break;
                    if (how == 6) return 6;
                    fail(how);
                } catch (IOException | IllegalStateException e) {
                    log.append(e.getMessage());
                    if (i == 1) return -1;
                } finally {
                    int inner = i;
                    log.append("f" + inner);
                }
            } catch (Error e) {
                log.append("E");
            } finally {
                log.append("g");
            }
        }
        return 0;
    }

    @SuppressWarnings("finally")
    static int overriding(int n) {
        try {
            return 10 / n;
        } finally {
            if (n == 0) return -1;
            n = 99;
        }
    }

    @SuppressWarnings("finally")
    static int degenerate(int n) {
        try { } finally { n++; }
        try { n++; } finally { }
        try { ; } finally { n++; }
        try { int unused; } catch (RuntimeException e) { n = 0; }
        while (true) {
            try { throw new Error(); } finally { break; }
        }
        try { return n; } catch (RuntimeException e) { throw e; } finally { try { log.append(n); } finally { log.append('!'); } }
    }

    static String resources(String first, boolean early) throws IOException {
        Resource outer = new Resource("o");
        try (Resource a = new Resource(first);
             Resource none = null;
             outer) {
            if (early) return "early";
            fail(first.length() == 4 ? 2 : 0);
        } catch (IllegalStateException e) {
            return e.getMessage() + e.getSuppressed().length;
        } finally {
            log.append("F");
        }
        try (var empty = new Resource("e")) { }
        return "late";
    }

    static int locks(Object lock, int n) {
        for (;; n++) {
            synchronized (lock) {
                if (n == 0) continue;
                synchronized (Handlers.class) {
                    if (n == 1) break;
                    if (n == 2) return n;
                }
                throw new IllegalArgumentException();
            }
        }
        synchronized (log) { }
        return -n;
    }

    static synchronized void flush(Object result) {
        System.out.println(result + " " + log);
        log.setLength(0);
    }

    public static void main(String[] args) throws Exception {
        for (int how = 0; how < 7; how++) flush(exits(how));
        flush(overriding(0) + " " + overriding(5) + " " + degenerate(0));
        flush(resources("a", true));
        flush(resources("a", false));
        flush(resources("bad!", false));
        try {
            resources("bad", true);
        } catch (IOException e) {
            flush(e.getMessage());
        }
        flush(locks("lock", 0) + " " + locks("lock", 2));
    }
}
