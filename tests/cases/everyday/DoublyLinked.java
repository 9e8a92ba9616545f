import java.util.*;

public class DoublyLinked<T> implements Iterable<T> {
    private static class Node<T> { T item; Node<T> prev, next; }

    private final Node<T> head = new Node<>();
    private int size;

    { head.prev = head.next = head; }

    DoublyLinked<T> add(T item) {
        Node<T> n = new Node<>();
        n.item = item; n.prev = head.prev; n.next = head;
        head.prev = head.prev.next = n;
        size++;
        return this;
    }

    public Iterator<T> iterator() { return new It(); }

    private class It implements Iterator<T> {
        Node<T> at = head;
        public boolean hasNext() { return at.next != head; }
        public T next() {
            if (!hasNext()) throw new NoSuchElementException("end of list");
            return (at = at.next).item;
        }
    }

    public static void main(String[] args) {
        DoublyLinked<Number> list = new DoublyLinked<Number>().add(1).add(2.5f).add(3L).add((short) 4);
        list.forEach(n -> System.out.print(n.getClass().getSimpleName() + ":" + n.intValue() + " "));
        try { list.iterator().remove(); } catch (UnsupportedOperationException e) { System.out.println(e); }
        List<Integer> circle = new LinkedList<>();
        for (int i = 1; i <= 10; i++) circle.add(i);
        for (int at = 0; circle.size() > 1; ) System.out.print(circle.remove(at = (at + 2) % circle.size()) + " ");
        System.out.println("survivor " + circle);
    }
}
