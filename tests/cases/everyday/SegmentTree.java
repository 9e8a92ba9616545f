import java.util.*;
import java.util.function.BinaryOperator;

public class SegmentTree<T> {
    private final List<T> tree;
    private final BinaryOperator<T> op;
    private final T unit;
    private final int n;

    SegmentTree(List<? extends T> values, T unit, BinaryOperator<T> op) {
        this.n = values.size(); this.op = op; this.unit = unit;
        tree = new ArrayList<>(Collections.nCopies(n, unit));
        tree.addAll(values);
        for (int i = n - 1; i > 0; --i) tree.set(i, op.apply(tree.get(i << 1), tree.get(i << 1 | 1)));
    }

    T query(int l, int r) {
        T left = unit, right = unit;
        for (l += n, r += n; l < r; l >>= 1, r >>= 1) {
            if ((l & 1) > 0) left = op.apply(left, tree.get(l++));
            if ((r & 1) > 0) right = op.apply(tree.get(--r), right);
        }
        return op.apply(left, right);
    }

    public static void main(String[] args) {
        List<Long> xs = new Random(6).longs(16, -100, 100).boxed().toList();
        System.out.println(xs + " " + new SegmentTree<>(xs, 0L, Long::sum).query(3, 11) + " " + new SegmentTree<>(xs, Long.MAX_VALUE, BinaryOperator.minBy(Comparator.<Long>naturalOrder())).query(2, 9));
        System.out.println(new SegmentTree<>(List.of("segments".split("")), "", String::concat).query(1, 6));
    }
}
