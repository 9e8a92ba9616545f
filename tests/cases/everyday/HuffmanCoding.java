import java.util.*;

public class HuffmanCoding {
    static class Node implements Comparable<Node> {
        char ch;
        int freq;
        Node left, right;
        Node(char ch, int freq, Node left, Node right) { this.ch = ch; this.freq = freq; this.left = left; this.right = right; }
        public int compareTo(Node o) { return Integer.compare(freq, o.freq); }
    }

    static void build(Node n, StringBuilder prefix, Map<Character, String> codes) {
        if (n.left == null) {
            codes.put(n.ch, prefix.toString());
            return;
        }
        build(n.left, prefix.append('0'), codes);
        prefix.setCharAt(prefix.length() - 1, '1');
        build(n.right, prefix, codes);
        prefix.setLength(prefix.length() - 1);
    }

    public static void main(String[] args) {
        String text = "Huffman coding is a data compression algorithm.";
        Map<Character, Integer> freq = new HashMap<>();
        text.chars().forEach(c -> freq.merge((char) c, 1, Integer::sum));
        PriorityQueue<Node> pq = new PriorityQueue<>();
        for (var e : freq.entrySet()) pq.add(new Node(e.getKey(), e.getValue(), null, null));
        while (pq.size() > 1) {
            Node a = pq.poll(), b = pq.poll();
            pq.add(new Node('\0', a.freq + b.freq, a, b));
        }
        Map<Character, String> codes = new HashMap<>();
        build(pq.peek(), new StringBuilder(), codes);
        System.out.println(codes);
        double entropy = freq.values().stream().mapToDouble(f -> (double) f / text.length()).map(p -> -p * Math.log(p) / Math.log(2)).sum();
        System.out.println(text.chars().map(c -> codes.get((char) c).length()).sum() + " bits, entropy " + entropy);
    }
}
