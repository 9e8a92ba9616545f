public class LinkedNodes<E> {
    static class Node {
        E item;
        Node next;
    }

    private Node head;

    public static int size() {
        int n = 0;
        for (Node p = head; p != null; p = p.next) n++;
        return n;
    }

    public E first() { return head; }
}
