import java.util.List;
import java.util.function.Function;

// The messages of NullPointerException. NullMessages.plain.out is the output without local variable tables.
public class NullMessages {
    static class Node {
        Node next;
        int value;
        long wide;
        int[][] grid = new int[2][];
        Node self() { return next; }
        static Node none(String a, long b, Object[] c, StringBuilder d, List<String> e) { return null; }
        int follow() { return next.value; }
    }

    static Node root;
    static int index = 1;

    static void show(Runnable action) {
        try {
            action.run();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }

    static int parameter(long before, String text) { return text.length(); }

    static int assigned(String text) {
        text = null;
        return text.indexOf("x", 3);
    }

    static void arrays(int which, int[] i, long[] l, byte[] b, boolean[] z, char[] c, Object[] o, double[] d) {
        switch (which) {
            case 0: i[0]++; break;
            case 1: l[0] = 1; break;
            case 2: which = b[0]; break;
            case 3: z[0] = true; break;
            case 4: which = c.length; break;
            case 5: o[0] = "x"; break;
            default: d[which] += 1;
        }
    }

    public static void main(String[] args) {
        Node node = new Node(), ring = new Node();
        Node[] nodes = new Node[300];
        int[] indices = {0, 1};
        show(() -> root.value = 1);
        show(() -> node.next.wide = 1);
        show(() -> node.next.next.value++);
        show(() -> node.self().self());
        show(() -> node.follow());
        show(() -> node.grid[1][0] = 2);
        show(() -> node.grid[index][0]++);
        show(() -> nodes[200].value++);
        show(() -> nodes[indices[1]].value++);
        show(() -> nodes[index + 1].value++);
        show(() -> nodes[node.value].self());
        show(() -> nodes["".length()].self());
        show(() -> Node.none("", 1, null, null, null).self());
        show(() -> (index > 0 ? root : node).self());
        show(() -> ((String) (Object) root).length());
        show(() -> { Node local = null; local.value = 3; });
        show(() -> { synchronized (root) { index++; } });
        show(() -> { RuntimeException none = null; throw none; });
        show(() -> { Integer box = null; index = box; });
        show(() -> { List<String> list = null; list.add("x"); });
        show(() -> { StringBuilder text = null; text.append(text).append(new StringBuffer()); });
        show(() -> { String text = null; text.contentEquals(new StringBuffer()); });
        show(() -> { Object any = null; any.equals(any); });
        show(() -> { for (int i : node.grid[0]) index += i; });
        show(() -> { String text = null; switch (text) { case "a": index++; } });
        show(() -> (new Node[1])[0].self());
        show(() -> parameter(1, null));
        show(() -> assigned(""));
        show(() -> { throw new NullPointerException(); });
        show(() -> { throw new NullPointerException("mine"); });
        show(() -> { Function<String, Integer> length = String::length; length.apply(null); });
        show(() -> System.arraycopy(null, 0, indices, 0, 0));
        Node last = ring;
        for (int i = 0; i < 6; i++) last = last.next = new Node();
        show(() -> ring.next.next.next.next.next.next.next.value++);
        for (int which = 0; which < 7; which++) {
            int chosen = which;
            show(() -> arrays(chosen, null, null, null, null, null, null, null));
        }
    }
}
