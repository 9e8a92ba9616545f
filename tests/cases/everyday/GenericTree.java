import java.util.*;
import java.util.function.Consumer;

public class GenericTree<T extends Comparable<? super T>> implements Iterable<T> {
    private class Node {
        T value;
        Node left, right;
        Node(T value) { this.value = value; }
    }

    private Node root;

    public void add(T value) { root = add(root, value); }

    private Node add(Node node, T value) {
        if (node == null) return new Node(value);
        int c = value.compareTo(node.value);
        if (c < 0) node.left = add(node.left, value);
        else if (c > 0) node.right = add(node.right, value);
        return node;
    }

    void levels(Consumer<? super List<T>> out) {
        Queue<Node> q = new LinkedList<>(Collections.singleton(root));
        while (!q.isEmpty()) {
            List<T> level = new ArrayList<>();
            for (int i = q.size(); i > 0; i--) {
                Node n = q.remove();
                level.add(n.value);
                if (n.left != null) q.offer(n.left);
                if (n.right != null) q.offer(n.right);
            }
            out.accept(level);
        }
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            final Stack<Node> stack = new Stack<>();
            { descend(root); }
            private void descend(Node n) { for (; n != null; n = n.left) stack.push(n); }
            public boolean hasNext() { return !stack.empty(); }
            public T next() {
                Node n = stack.pop();
                descend(n.right);
                return n.value;
            }
        };
    }

    public static void main(String[] args) {
        GenericTree<Character> tree = new GenericTree<>();
        for (char c : "the quick brown fox".toCharArray()) if (Character.isLetter(c)) tree.add(c);
        for (char c : tree) System.out.print(c);
        System.out.println();
        tree.levels(System.out::println);
        System.out.println(java.util.stream.StreamSupport.stream(tree.spliterator(), false).filter(c -> "aeiou".indexOf(c) >= 0).count());
    }
}
