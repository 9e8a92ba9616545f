import java.util.*;

public class SparseVector implements Iterable<Map.Entry<Integer, Double>> {
    private final SortedMap<Integer, Double> values = new TreeMap<>();

    SparseVector set(int i, double v) {
        if (v == 0) values.remove(i); else values.put(i, v);
        return this;
    }

    public Iterator<Map.Entry<Integer, Double>> iterator() { return values.entrySet().iterator(); }

    double dot(SparseVector o) {
        double sum = 0;
        for (var e : this) sum += e.getValue() * o.values.getOrDefault(e.getKey(), 0.0);
        return sum;
    }

    public static void main(String[] args) {
        SparseVector a = new SparseVector().set(3, .5).set(1_000_000, 2).set(42, -1).set(3, 0), b = new SparseVector().set(42, 4).set(7, 1e-3);
        for (var e : b) e.setValue(e.getValue() * 3);
        b.values.forEach((k, v) -> a.values.merge(k, v, (x, y) -> x + y == 0 ? null : x + y));
        System.out.println(a.values + " " + a.values.tailMap(10) + " " + a.dot(b) / Math.sqrt(a.dot(a) * b.dot(b)));
    }
}
