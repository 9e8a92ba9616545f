import java.util.stream.IntStream;

// When classes are initialised, in which order, and what follows if that fails.
public class Initialization {
    static int note(String text) {
        System.out.println(text);
        return 1;
    }

    interface Plain { int X = note("Plain"); }
    interface WithDefault { int Y = note("WithDefault"); default void m() {} }
    static class Base { static int seen = note("Base sees " + Derived.own + " " + Derived.CONSTANT + " " + Derived.get()); }

    static class Derived extends Base implements Plain, WithDefault {
        static final String CONSTANT = "constant";
        static int own = note("Derived") + 6;
        static int get() { return own; }
    }

    static class Parent { static int inherited = note("Parent"); }
    static class Child extends Parent { static { note("Child"); } }

    static class Broken {
        static int value = 5;
        static { note("Broken reads " + read()); value /= value - 5; }
    }

    static class BelowBroken extends Broken {
        static { try { note("never"); } catch (Throwable e) { note("caught"); } }
    }

    static class Fatal { static { if (note("Fatal") == 1) throw new AssertionError("kept"); } }

    static class Launches {
        static final int[] SQUARES = new int[1];
        static { IntStream.range(0, 1).parallel().forEach(new Square(SQUARES)); }
    }

    record Square(int[] out) implements java.util.function.IntConsumer {
        public void accept(int i) { out[i] = (i + 3) * (i + 3); }
    }

    enum Lazy { ONE, TWO; static { note("Lazy"); } }

    static int read() { return Broken.value; }

    static void show(Runnable action) {
        try {
            action.run();
        } catch (ExceptionInInitializerError e) {
            note(e + " from " + e.getCause());
        } catch (Error e) {
            note(e + " from " + e.getCause() + (e.getCause() == null ? "" : " at " + e.getCause().getStackTrace()[0]));
        }
    }

    public static void main(String[] args) {
        note(Derived.CONSTANT + " " + new Derived[1].length + " " + Derived.class.getSimpleName());
        note("own " + Derived.get());
        note("inherited " + Child.inherited);
        new Child();
        show(() -> new BelowBroken());
        show(() -> read());
        show(() -> new BelowBroken());
        show(() -> new Fatal());
        show(() -> new Fatal());
        note("square " + Launches.SQUARES[0]);
        note(Lazy.class.getName());
        note(Lazy.class.getEnumConstants().length + " " + Enum.valueOf(Lazy.class, "TWO"));
        note(int.class + " " + void.class + " " + long[][].class.getName() + " " + char[].class.getComponentType());
    }
}
