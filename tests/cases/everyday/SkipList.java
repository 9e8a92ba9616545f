import java.util.*;

public class SkipList<T extends Comparable<? super T>> extends AbstractSet<T> {
    private class Node {
        final T value; final List<Node> next;
        Node(T value, int height) { this.value = value; next = new ArrayList<>(Collections.nCopies(height, null)); }
    }

    private final Node head = new Node(null, 5);
    private final Random coin = new Random(0);
    private int size;

    @Override public boolean add(T v) {
        if (contains(v)) return false;
        Node fresh = new Node(v, Math.min(5, 1 + Integer.numberOfTrailingZeros(coin.nextInt()))), at = head;
        for (int level = 4; level >= 0; level--) {
            while (at.next.get(level) != null && at.next.get(level).value.compareTo(v) < 0) at = at.next.get(level);
            if (level < fresh.next.size()) fresh.next.set(level, at.next.set(level, fresh));
        }
        return ++size > 0;
    }

    public int size() { return size; }
    public Iterator<T> iterator() { return java.util.stream.Stream.iterate(head.next.get(0), Objects::nonNull, n -> n.next.get(0)).map(n -> n.value).iterator(); }

    public static void main(String[] args) {
        SkipList<String> s = new SkipList<>();
        s.addAll(Arrays.asList("pear plum fig apple fig lime date".split(" ")));
        System.out.println(s + " " + s.equals(new HashSet<>(s)) + " " + s.stream().map(String::length).toList() + " " + s.head.next.stream().map(n -> n == null ? null : n.value).toList());
    }
}
