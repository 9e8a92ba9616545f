import java.util.*;

public class RingBuffer<E> extends AbstractQueue<E> {
    private final Object[] items;
    private int head, count;

    RingBuffer(int capacity) { items = new Object[capacity]; }

    public boolean offer(E e) {
        if (count == items.length) return false;
        items[(head + count++) % items.length] = e;
        return true;
    }

    @SuppressWarnings("unchecked") private E at(int i) { return (E) items[(head + i) % items.length]; }
    public E peek() { return count == 0 ? null : at(0); }
    public E poll() { E e = peek(); if (e != null) { head = (head + 1) % items.length; count--; } return e; }
    public int size() { return count; }
    public Iterator<E> iterator() { return java.util.stream.IntStream.range(0, count).mapToObj(this::at).iterator(); }

    public static void main(String[] args) {
        Queue<String> q = new RingBuffer<>(3);
        q.addAll(List.of("a", "b", "c"));
        try { q.add("d"); } catch (IllegalStateException e) { System.out.println(e); }
        System.out.println(q.remove() + q.offer("d") + q + q.contains("c"));
        q.clear();
        System.out.println(q.isEmpty() + " " + q.peek());
    }
}
