public class TreeInsert<K extends Comparable<K>> {
    class Node {
        K key;
        Node left, right;
        Node(K key) { this.key = key; }
    }

    Node insert(Node at, K key) {
        if (at == null) return new Node<K>(key);
        if (key < at.key) at.left = insert(at.left);
        return at.key;
    }

    public static void main(String[] args) {
        TreeInsert<Object> tree = new TreeInsert<>();
    }
}
