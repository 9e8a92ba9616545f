import java.util.AbstractList;
import java.util.function.Supplier;

/** Code before `super(..)`, as in Java 25, and classes that reach outwards in unusual ways. */
public class Prologues {
    String label = "outer";

    static class Base {
        Base(Object given) { System.out.println(given + " " + early()); }
        String early() { return ""; }
    }

    class Early extends Base {
        final int checked;
        String late = "late";

        Early(int n) {
            if (n < 0) throw new IllegalArgumentException("negative");
            int doubled = n > 5 ? n : n * 2;
            checked = doubled;
            class Helper { @Override public String toString() { return label + doubled; } }
            Supplier<String> supplier = () -> label + n + new Helper();
            super(supplier.get());
            Supplier<Object> after = () -> new Helper() + late;
            System.out.println(after.get());
        }

        Early(String text) {
            super(new Object() {
                @Override public String toString() {
                    Supplier<String> deep = () -> text + label + new Sibling().name;
                    return deep.get();
                }
            });
            checked = 0;
            System.out.println(new Object() { @Override public String toString() { return label + late; } });
        }

        @Override String early() { return checked + " " + late; }
    }

    class Sibling { String name = "sibling"; }

    static class Counted extends AbstractList<String> {
        @Override public String get(int index) { return ""; }
        @Override public int size() { return 0; }
        class Bumper {
            int bump() {
                modCount += 5;
                return modCount++ + ++modCount;
            }
        }
    }

    public static void main(String[] args) {
        Prologues outer = new Prologues();
        outer.new Early(2);
        outer.new Early("text");
        System.out.println(new Counted().new Bumper().bump());
        int x = args.length + 7;
        class Keeper extends Base {
            Keeper() {
                super(((Supplier<Integer>) () -> x).get() + "" + new Object() { public String toString() { return "a" + x; } });
                System.out.println(new Object() { public String toString() { return "b" + x; } });
            }
        }
        new Keeper();
    }
}
