public class InitOrder {
    static int log(String s) { System.out.println(s); return s.length(); }

    static class Base {
        static { log("Base static"); }
        int a = log("Base field");
        Base() { log("Base ctor sees " + describe()); }
        String describe() { return "base"; }
        static String who() { return "Base"; }
        void take(Object o) { log("object"); }
        void take(long l) { log("long"); }
        void take(int... v) { log("varargs"); }
    }

    static class Derived extends Base {
        static final int CONSTANT = 4;
        static { log("Derived static"); }
        String name = "set";
        { log("Derived init"); }
        Derived(int n) {
            if (n < 0) throw new IllegalArgumentException();
            super();
        }
        @Override String describe() { return "derived " + name; }
        static String who() { return "Derived"; }
    }

    @SuppressWarnings("finally")
    static int tricky() {
        int i = 0;
        try { return i++; } finally { log("finally " + i); }
    }

    public static void main(String[] args) {
        log("" + Derived.CONSTANT);
        Base b = new Derived(1);
        b.take(1);
        b.take(Integer.valueOf(1));
        b.take();
        Integer x = 127, y = 127, p = 128, q = 128;
        byte small = (byte) 200;
        small >>>= 1;
        log(b.describe() + " " + (x == y) + (p == q) + p.equals(q) + tricky() + " " + small + " " + (true ? 1 : 'a') + (int) 1e10 + (0.0 == -0.0));
    }
}
