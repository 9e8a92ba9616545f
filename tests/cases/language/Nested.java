import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Member, local and anonymous classes, what they capture, and the order of initialisers. */
public class Nested {
    private int secret = 1;
    private static String shared = "s";
    static { shared += "t"; }
    { secret *= 2; }

    Nested() { this(5); secret++; }
    Nested(int extra) { secret += extra; }
    private int peek() { return secret; }
    String name() { return "nested"; }

    class Inner {
        int own = secret + 1;
        Inner() { this(secret); }
        Inner(int start) { own += start + peek(); }
        class Deeper {
            int sum() { return secret++ + own + Nested.this.secret + Inner.this.own + shared.length(); }
        }
    }

    private class Hidden extends Inner {
        Hidden() { super(secret); }
    }

    static class Outside extends Nested.Inner {
        Outside(Nested outer) { outer.super(2); }
    }

    static class Generic<K extends Comparable<K>, V> {
        class Entry<E> {
            K key;
            int compare(K other) { return key.compareTo(other); }
        }
    }

    static class Child extends Nested {
        @Override String name() { return "child"; }
        Inner make() { return new Inner(); }
        class Asker {
            String ask() { return Child.super.name() + name(); }
        }
    }

    static abstract class Base {
        final String seen;
        Base(Object given) { seen = given + ":" + describe(); }
        abstract String describe();
    }

    static class Counted extends AbstractList<String> {
        @Override public String get(int index) { return "c"; }
        @Override public int size() { return modCount; }
        class Bumper {
            int bump() {
                modCount = 2;
                removeRange(0, 0);
                return modCount;
            }
        }
    }

    List<Object> locals(int a, long b) {
        String c = "c" + a;
        class Local {
            final long early = b;
            Local() { this(a); }
            Local(int n) { secret += n + a; }
            Local again() { return new Local(); }
            @Override public String toString() { return c + early; }
            class Member { String show() { return c + b; } }
        }
        class Sub extends Local {
            String more() { return new Local().new Member().show(); }
        }
        Supplier<Local> maker = Local::new;
        Object anonymous = new Object() {
            int count;
            { count = a; }
            @Override public String toString() {
                int d = ++count;
                return new Object() {
                    @Override public String toString() { return c + d + count + secret; }
                }.toString();
            }
        };
        return List.of(new Local().again(), new Sub().more(), maker.get(), anonymous);
    }

    public static void main(String[] args) {
        Nested outer = new Nested();
        Nested.Inner inner = outer.new Inner();
        System.out.println(inner.new Deeper().sum() + " " + outer.new Hidden().own + " " + new Outside(outer).own + " " + new Child().make().own);
        System.out.println(outer.locals(3, 4L) + new Child().new Asker().ask() + new Counted().new Bumper().bump());
        String captured = args.length + "x";
        Base base = new Base("given") {
            @Override String describe() { return captured; }
        };
        var adHoc = new Object() { int x = 2; int twice() { return 2 * x; } };
        System.out.println(base.seen + adHoc.twice() + base.getClass().getName() + outer.new Inner(1) { int get() { return own; } }.get());
        Generic<String, Integer>.Entry<Long> entry = new Generic<String, Integer>().new Entry<>();
        entry.key = "b";
        System.out.println(entry.compare("a") + " " + new ArrayList<String>() {{ add(captured); }});
        try {
            Nested none = null;
            none.new Inner();
        } catch (NullPointerException e) {
            System.out.println("no outer instance");
        }
    }
}
