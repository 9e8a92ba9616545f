import java.util.*;

class DisjointSets {
    private final int[] parent;
    int components;

    DisjointSets(int n) {
        parent = java.util.stream.IntStream.range(0, n).toArray();
        components = n;
    }

    int find(int x) { return parent[x] == x ? x : (parent[x] = find(parent[x])); }

    boolean union(int a, int b) {
        if ((a = find(a)) == (b = find(b))) return false;
        parent[a] = b;
        return components-- > 0;
    }
}

public class UnionFind {
    public static void main(String[] args) {
        Random r = new Random(5);
        List<int[]> edges = new ArrayList<>();
        for (int i = 0; i < 120; i++) edges.add(new int[] {r.nextInt(30), r.nextInt(30), r.nextInt(1, 20)});
        edges.sort(Comparator.<int[]>comparingInt(e -> e[2]));
        DisjointSets sets = new DisjointSets(30);
        Set<List<Integer>> chosen = new HashSet<>();
        int cost = 0;
        for (int[] e : edges) if (sets.union(e[0], e[1])) { cost += e[2]; chosen.add(List.of(e[0], e[1])); }
        System.out.println(cost + " " + sets.components + " " + chosen);
    }
}
