import java.util.*;

public class Dijkstra {
    record Edge(String to, int weight) {}

    public static void main(String[] args) {
        Map<String, List<Edge>> graph = new HashMap<>();
        for (String spec : "A-B:4 A-C:2 B-C:5 B-D:10 C-E:3 E-D:4 D-F:11 G-A:1".split(" ")) {
            String[] p = spec.split("[-:]");
            graph.computeIfAbsent(p[0], k -> new ArrayList<>()).add(new Edge(p[1], Integer.parseInt(p[2])));
        }
        Map<String, Integer> dist = new TreeMap<>();
        Map<String, String> prev = new HashMap<>();
        PriorityQueue<Map.Entry<String, Integer>> pq = new PriorityQueue<>(Map.Entry.comparingByValue());
        pq.add(new AbstractMap.SimpleEntry<>("A", 0));
        dist.put("A", 0);
        while (!pq.isEmpty()) {
            var cur = pq.poll();
            if (cur.getValue() > dist.get(cur.getKey())) continue;
            for (Edge e : graph.getOrDefault(cur.getKey(), Collections.emptyList())) {
                int nd = cur.getValue() + e.weight();
                if (nd < dist.getOrDefault(e.to(), Integer.MAX_VALUE)) {
                    dist.put(e.to(), nd);
                    prev.put(e.to(), cur.getKey());
                    pq.add(Map.entry(e.to(), nd));
                }
            }
        }
        LinkedList<String> path = new LinkedList<>();
        for (String at = "F"; at != null; at = prev.get(at)) path.addFirst(at);
        System.out.println(dist + "\n" + String.join(" -> ", path) + "\n" + graph);
    }
}
