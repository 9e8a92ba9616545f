import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

public class Main {
    static final int ITEMS = 12;
    static final int[] TABLE = {3, -1, 4, 1 << 30};
    static final AtomicLong COUNTER = new AtomicLong();
    static final Shape[] SHAPES = {new Square(2), new Line(), new Cube(3), n -> n ^ 5, new Framed(new Line(), 200), n -> 9 / n};
    static final Kind[] KINDS = {Kind.UP, Kind.DOWN, Kind.UP, Kind.STILL};
    static long tallied;

    enum Kind { UP, DOWN, STILL }

    interface Shape {
        int area(int n);
        default int scaled(int n) { return area(n) * 3; }
    }

    static class Square implements Shape {
        final int side;
        Square(int side) { this.side = side; }
        public int area(int n) { return side * side + n; }
    }

    static final class Cube extends Square {
        Cube(int side) { super(side + TABLE[side & 3]); }
        public int area(int n) { return super.area(n) * side; }
    }

    static final class Line implements Shape {
        public int area(int n) { return TABLE[n & 3]; }
    }

    record Framed(Shape inner, Integer width) implements Shape {
        public int area(int n) { return inner.area(n + 1) + width; }
    }

    record Pair(int a, long b) {
        Pair swapped() { return new Pair((int) b, a); }
    }

    static final class Point {
        boolean z; byte b; char c; short s; int x; long l; float f; double d;
        Point next; Object any; int[] cells;
        Point(int x) { this.x = x; }
        Point(long l, double d, Point next) { this.l = l; this.next = next; x = TABLE[(int) l & 3]; this.d = d; }
        Point nextOrSelf() { return next == null ? this : next; }
        Point link(Point other) { other.next = this; next = other; return other; }
        int[] cells() { return cells == null ? cells = new int[4] : cells; }
        synchronized int add(int n) { x += n; return TABLE[x & 3]; }
    }

    static Point asPoint(Object any) { return any instanceof Point point ? point : new Point(-1); }
    static int apply(IntUnaryOperator function, int n) { return function.applyAsInt(n) + 1; }
    static int depth(int n, Point at) { return n == 0 ? TABLE[at.x & 3] : at.x + depth(n - 1, at.nextOrSelf()); }
    static synchronized void tally(int n) { tallied += n; }

    static long digest(Object any, int depth) {
        long h = 1;
        if (any == null || depth == 0) return 0;
        if (any instanceof Point p) {
            h = (p.z ? 1 : 0) + 3 * p.b + 5 * p.c + 7 * p.s + 11L * p.x + 13 * p.l + Float.hashCode(p.f) + Double.hashCode(p.d);
            return h + 17 * digest(p.next, depth - 1) + 19 * digest(p.any, depth - 1) + digest(p.cells, depth - 1);
        }
        if (any instanceof int[] ints) for (int n : ints) h = h * 31 + n;
        if (any instanceof Object[] objects) for (Object each : objects) h = h * 31 + digest(each, depth - 1);
        return any instanceof Number || any instanceof Pair ? any.hashCode() : h;
    }

    static Point[] points() {
        Point[] points = new Point[ITEMS];
        for (int i = 0; i < ITEMS; i++) points[i] = new Point(i * 77L, i - 4.5, i % 5 == 4 ? null : new Point(i));
        return points;
    }

    static void report(long[] out, Object... state) {
        long h = COUNTER.get() + tallied + digest(state, 6);
        for (long each : out) h = h * 31 + each;
        System.out.println(h);
    }
