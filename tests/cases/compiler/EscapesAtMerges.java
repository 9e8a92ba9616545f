import java.util.*;
import java.util.stream.IntStream;

// Objects whose identities differ from path to path, or from one iteration to the next, are allocated on the device.
// deopts: 0
// has: = new
public class EscapesAtMerges {
    static final class Node {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static int aliased(int i) {
        Node a = new Node(1, null), b = new Node(2, a);
        Node chosen = i % 2 == 0 ? a : b;
        chosen.value += 10;
        return a.value * 100 + b.value + (chosen == a ? 5000 : 0);
    }

    static int listed(int i) {
        Node head = new Node(-1, null), first = head;
        for (int k = 0; k < i % 7; k++) head = new Node(k, head);
        first.value = i;
        int sum = 0;
        for (Node node = head; node != null; node = node.next) sum = sum * 3 + node.value;
        return sum;
    }

    static int lagging(int i) {
        Node previous = null, current = new Node(i, null);
        for (int k = 0; k < i % 5; k++) {
            previous = current;
            if (k != 2) current = new Node(previous.value + k, null);
            current.value++;
        }
        return current.value * 100 + (previous == null ? 0 : previous.value);
    }

    static int published(int i, Node[] kept) {
        Node ring = new Node(i, null);
        ring.next = new Node(2 * i, ring);
        for (int k = 0; k < 3; k++) {
            if (k == i % 4) kept[i] = ring;
            ring = ring.next;
            ring.value++;
        }
        return ring.value;
    }

    public static void main(String[] args) {
        int[][] out = new int[24][];
        Node[] kept = new Node[out.length];
        IntStream.range(0, out.length).parallel().forEach(i -> out[i] = new int[] {aliased(i), listed(i), lagging(i), published(i, kept)});
        System.out.println(Arrays.deepToString(out));
        for (Node node : kept) System.out.print(node == null ? "- " : node.value + "/" + node.next.next.value + " ");
        System.out.println();
    }
}
