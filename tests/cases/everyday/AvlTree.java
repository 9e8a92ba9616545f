public class AvlTree<K extends Comparable<K>, V> {
    private static final class Node<K, V> {
        K key; V value; Node<K, V> left, right; int height = 1;
        Node(K key, V value) { this.key = key; this.value = value; }
    }

    private Node<K, V> root;

    private static int h(Node<?, ?> n) { return n == null ? 0 : n.height; }
    private Node<K, V> fix(Node<K, V> n) { n.height = 1 + Math.max(h(n.left), h(n.right)); return n; }
    private Node<K, V> right(Node<K, V> n) { var l = n.left; n.left = l.right; l.right = fix(n); return fix(l); }
    private Node<K, V> left(Node<K, V> n) { var r = n.right; n.right = r.left; r.left = fix(n); return fix(r); }

    private Node<K, V> put(Node<K, V> n, K key, V value) {
        if (n == null) return new Node<>(key, value);
        switch (Integer.signum(key.compareTo(n.key))) {
            case -1 -> n.left = put(n.left, key, value);
            case 1 -> n.right = put(n.right, key, value);
            default -> n.value = value;
        }
        int balance = h(fix(n).left) - h(n.right);
        if (balance > 1) { if (h(n.left.left) < h(n.left.right)) n.left = left(n.left); return right(n); }
        if (balance < -1) { if (h(n.right.right) < h(n.right.left)) n.right = right(n.right); return left(n); }
        return n;
    }

    private void print(Node<K, V> n, String prefix, boolean last) {
        if (n == null) return;
        System.out.println(prefix + (last ? "└── " : "├── ") + n.key + "=" + n.value);
        print(n.left, prefix + (last ? "    " : "│   "), n.right == null);
        print(n.right, prefix + (last ? "    " : "│   "), true);
    }

    public static void main(String[] args) {
        var tree = new AvlTree<Integer, Character>();
        for (int i = 0; i < 10; i++) tree.root = tree.put(tree.root, i * 7 % 11, (char) ('a' + i));
        tree.print(tree.root, "", true);
    }
}
