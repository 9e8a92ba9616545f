public class InnerFromStatic {
    class Node {
        int value;
        Node next;
    }

    public static void main(String[] args) {
        Node head = new Node();
        head.value = null;
        int v = head.next;
    }
}
