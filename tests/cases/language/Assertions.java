/** Runs with assertions enabled. */
public class Assertions {
    static int checks = 0;

    interface Checked {
        static void check(long n) { assert n > 0 : n; }
    }

    static class Inner {
        void check(byte b, Object detail) {
            assert b != 0
                : detail;
            assert b > 0 && ++checks > 0 : b;
            assert true;
            assert false;
        }
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (AssertionError e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        attempt(() -> Checked.check(-1));
        for (byte b : new byte[] {0, -1, 1}) attempt(() -> new Inner().check(b, "zero"));
        attempt(() -> { assert checks == 0 : 'c'; });
    }
}
