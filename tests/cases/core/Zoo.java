import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.concurrent.locks.LockSupport;

/**
 * Stops threads in many kinds of frame, and keeps others running. Methods named "park..." must not be compiled.
 * With the argument "crash", compiled code then makes the JVM crash.
 */
public class Zoo {
    static volatile boolean hold;
    static volatile long sink;

    static void parkIfHeld() {
        while (hold) LockSupport.park();
    }

    // Thread "values": an interpreted frame with every kind of value.
    static class Base { long wide = 1L << 40; byte tag = 1; }
    static class Link extends Base { byte tag = 2; Link next; }

    static void parkValues(boolean yes, char letter, byte small, float ratio) {
        String latin = "café", wide = "世界 \"😀\"";
        double[][] grid = {{0.5}, {Double.NaN, -0.0}};
        Link ring = new Link();
        ring.next = ring;
        Object nothing = null, type = String.class, primitive = int.class, lone = "a\ud800\n";
        parkIfHeld();
    }

    // Thread "scalars": scalar-replaced objects whose fields are not in the order of their offsets.
    static class Head { byte a; long b; }
    static class Pair extends Head { double c; int d; Object e; }

    static long scalars(int n) {
        Pair pair = new Pair();
        pair.a = (byte) n; pair.b = n * 2L; pair.c = n * 0.5; pair.d = n + 1; pair.e = "tail";
        long[] longs = {n + 2L, n + 3L};
        parkIfHeld();
        return pair.a + pair.b + (long) pair.c + pair.d + pair.e.toString().length() + longs[0] + longs[1];
    }

    // Thread "invalid": its code assumed that Shape has no subclass, and one is loaded while it waits.
    static class Shape { int sides() { return 3; } }
    static class Square extends Shape { int sides() { return 4; } }

    static int invalid(Shape shape, int n) {
        int before = shape.sides() + n;
        parkIfHeld();
        return before + shape.sides();
    }

    // Thread "rebuilt": deoptimized at a branch never taken, which wiped `spent`.
    static int rebuilt(int n) {
        int spent = n + 1, kept = spent * 2;
        if (n < 0) parkIfHeld();
        return kept;
    }

    // Thread "blocked": compiled code waits for a lock that "owner" holds.
    static final Object LOCK = new StringBuilder();

    static long blocked(int n, double half) {
        long big = n * 1000000007L;
        synchronized (LOCK) { sink++; }
        return big + n + (long) half;
    }

    static void parkOwner() {
        synchronized (LOCK) { parkIfHeld(); }
    }

    // Thread "nested": Java calls the VM, which calls Java.
    static class Lazy { static { parkIfHeld(); } }

    static void parkInInitializer(int depth) { new Lazy(); }

    static void parkThroughHandle() throws Throwable {
        var type = MethodType.methodType(void.class, int.class);
        MethodHandles.lookup().findStatic(Zoo.class, "parkInInitializer", type).invokeExact(7);
    }

    // Threads "busy": they never stop. In every frame, triple is 3 n + 1 and half is n / 2.
    static long spin(int n, int depth) {
        long triple = 3L * n + 1;
        double half = n / 2.0;
        long below = depth == 0 ? leaf(n) : depth % 3 == 0 ? parkNever(n + 1, depth - 1) : spin(n + 1, depth - 1);
        return below + triple + (long) half + n;
    }

    static long parkNever(int n, int depth) {
        long triple = 3L * n + 1;
        return spin(n, depth) + triple + n;
    }

    static final int[] FROM = new int[64], TO = new int[64];

    static long leaf(int n) {
        System.arraycopy(FROM, 0, TO, 0, n & 63);
        return (long) (n % 7.0 + Math.sin(n));
    }

    static long crash(sun.misc.Unsafe unsafe, long address, int n) {
        unsafe.putInt(address, n);
        return address;
    }

    static void parkCrash(int rounds) throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        var unsafe = (sun.misc.Unsafe) field.get(null);
        long memory = unsafe.allocateMemory(4);
        for (int i = 0; i < rounds; i++) crash(unsafe, memory, i);
        crash(unsafe, 0, 0);
    }

    interface Body { void run() throws Throwable; }

    static void start(String name, Body body) throws Exception {
        Thread thread = new Thread(() -> {
            try { body.run(); } catch (Throwable e) { e.printStackTrace(); }
        }, name);
        thread.setDaemon(true);
        thread.start();
        while (!name.equals("busy") && !thread.getState().name().matches("WAITING|BLOCKED")) Thread.sleep(5);
        Thread.sleep(20);
    }

    static void parkWarmUp() {
        for (int i = 0; i < 30000; i++) {
            sink += scalars(i) + invalid(new Shape(), i) + rebuilt(i) + blocked(i, i / 2.0) + spin(i, 2);
        }
    }

    public static void main(String[] args) throws Exception {
        parkWarmUp();
        hold = true;
        start("values", () -> parkValues(true, 'x', (byte) -3, 1.5f));
        start("scalars", () -> sink += scalars(100));
        start("invalid", () -> sink += invalid(new Shape(), 10));
        start("rebuilt", () -> sink += rebuilt(-5));
        start("owner", Zoo::parkOwner);
        start("blocked", () -> sink += blocked(9, 4.5));
        start("nested", Zoo::parkThroughHandle);
        sink += ((Shape) Class.forName("Zoo$Square").getDeclaredConstructor().newInstance()).sides();
        System.gc();
        if (args.length > 0 && args[0].equals("crash")) parkCrash(30000);
        for (int i = Integer.getInteger("busy", 4); i > 0; i--) {
            start("busy", () -> { for (int n = 0; ; n = (n + 1) & 0xffff) sink += spin(n, n & 7); });
        }
        System.out.println("ready");
        System.in.read();
    }
}
