import java.util.ArrayList;

// The exceptions that the virtual machine throws itself.
public class Throws {
    interface Action { void run() throws Exception; }
    static class Plain { Object copy() throws Exception { return clone(); } }

    static Object text = "text", plain = new Plain(), numbers = new int[2], mixed = new Object[] {"a", 1};
    static int zero, minus = -1;

    static void show(Action action) {
        try {
            action.run();
            System.out.println("nothing");
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    static native void missing();
    static int deep(int n) { return deep(n + 1) + 1; }
    static synchronized long deepLocked(long n) { return deepLocked(n + 1) + 1; }

    static void trace() {
        try {
            Runnable inner = () -> zero = 1 / zero;
            inner.run();
        } catch (ArithmeticException e) {
            for (StackTraceElement frame : e.getStackTrace()) System.out.println(frame);
        }
        System.out.println(new IllegalStateException() { }.getStackTrace()[0]);
    }

    public static void main(String[] args) {
        show(() -> zero = 1 % zero);
        show(() -> zero = (int) (1L / zero));
        show(() -> zero = 1 / 0);
        show(() -> ((int[]) numbers)[minus]++);
        show(() -> ((int[]) numbers)[2] = 1);
        show(() -> text = new long[minus]);
        show(() -> text = new long[0][minus]);
        show(() -> text = new long[Integer.MAX_VALUE]);
        show(() -> text = new long[1 << 30][1 << 30][1 << 30]);
        show(() -> text = (Integer) text);
        show(() -> text = (Plain) text);
        show(() -> text = (Throws) plain);
        show(() -> text = (Runnable) plain);
        show(() -> text = (Plain[]) numbers);
        show(() -> text = (String[]) mixed);
        show(() -> ((Object[]) new String[1])[0] = plain);
        show(() -> ((Object[]) new long[1][])[0] = numbers);
        show(() -> ((Object[]) new Comparable<?>[1][])[0] = new String[0]);
        show(() -> new Plain().copy());
        show(() -> plain.notify());
        show(() -> plain.wait());
        show(() -> missing());
        show(() -> System.arraycopy(text, 0, numbers, 0, 1));
        show(() -> System.arraycopy(numbers, 0, text, 0, 1));
        show(() -> System.arraycopy(numbers, 0, new long[1], 0, 1));
        show(() -> System.arraycopy(numbers, 0, mixed, 0, 1));
        show(() -> System.arraycopy(numbers, -1, numbers, 0, 1));
        show(() -> System.arraycopy(mixed, 0, mixed, -1, 1));
        show(() -> System.arraycopy(numbers, 0, numbers, 0, -1));
        show(() -> System.arraycopy(numbers, 1, numbers, 0, 2));
        show(() -> System.arraycopy(mixed, 0, mixed, Integer.MAX_VALUE, 2));
        show(() -> System.arraycopy(mixed, 0, new String[2], 0, 2));
        show(() -> System.arraycopy(new Integer[] {1}, 0, new String[2], 0, 1));
        show(() -> deep(0));
        show(() -> deepLocked(0));
        System.out.println(Thread.holdsLock(Throws.class));
        for (int round = 0; round < 3; round++) {
            show(() -> {
                ArrayList<long[]> all = new ArrayList<>();
                while (true) all.add(new long[1 << 18]);
            });
        }
        trace();
    }
}
