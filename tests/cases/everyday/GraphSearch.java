import java.util.*;

public class GraphSearch {
    private int V;
    private LinkedList<Integer> adj[];

    @SuppressWarnings("unchecked")
    GraphSearch(int v) {
        V = v;
        adj = new LinkedList[v];
        for (int i = 0; i < v; ++i) adj[i] = new LinkedList();
    }

    void addEdge(int v, int w) { adj[v].add(w); }

    void dfs(int v, boolean visited[], Stack<Integer> finished) {
        visited[v] = true;
        Iterator<Integer> i = adj[v].listIterator();
        while (i.hasNext()) {
            int n = i.next();
            if (!visited[n]) dfs(n, visited, finished);
        }
        finished.push(v);
    }

    public static void main(String args[]) {
        GraphSearch g = new GraphSearch(6), t = new GraphSearch(6);
        int[][] edges = {{1, 0}, {0, 2}, {2, 1}, {0, 3}, {3, 4}, {4, 5}, {5, 4}};
        for (int[] e : edges) { g.addEdge(e[0], e[1]); t.addEdge(e[1], e[0]); }
        Stack<Integer> order = new Stack<>();
        boolean[] seen = new boolean[6];
        for (int v = 0; v < g.V; v++) if (!seen[v]) g.dfs(v, seen, order);
        System.out.println(order + " " + order.search(3) + " " + Arrays.toString(g.adj));
        Arrays.fill(seen, false);
        while (!order.isEmpty()) {
            Stack<Integer> component = new Stack<>();
            int v = order.pop();
            if (!seen[v]) { t.dfs(v, seen, component); System.out.println("SCC " + component); }
        }
    }
}
