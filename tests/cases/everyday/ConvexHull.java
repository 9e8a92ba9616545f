import java.util.*;

public class ConvexHull {
    record P(long x, long y) implements Comparable<P> {
        public int compareTo(P o) { return x != o.x ? Long.compare(x, o.x) : Long.compare(y, o.y); }
        public String toString() { return "(" + x + "," + y + ")"; }
    }

    static long cross(P o, P a, P b) { return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x); }

    static List<P> half(Iterable<P> pts) {
        List<P> h = new ArrayList<>();
        for (P p : pts) {
            while (h.size() > 1 && cross(h.get(h.size() - 2), h.getLast(), p) <= 0) h.removeLast();
            h.add(p);
        }
        return h.subList(0, h.size() - 1);
    }

    public static void main(String[] args) {
        Random r = new Random(19);
        TreeSet<P> pts = new TreeSet<>();
        while (pts.size() < 40) pts.add(new P(r.nextLong(50), r.nextLong(-25, 25)));
        List<P> hull = new ArrayList<>(half(pts));
        hull.addAll(half(pts.descendingSet()));
        System.out.println(hull + " " + Math.toDegrees(Math.atan2(hull.get(1).y - hull.get(0).y, hull.get(1).x - hull.get(0).x)));
    }
}
