import java.util.*;

public class AStar {
    static class Node {
        final int x, y; double g = Double.MAX_VALUE, f; Node parent; boolean wall;
        Node(int x, int y) { this.x = x; this.y = y; }
    }

    public static void main(String[] args) {
        int n = 14;
        Random r = new Random(31);
        Node[][] grid = new Node[n][n];
        for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) (grid[y][x] = new Node(x, y)).wall = x != y && r.nextInt(100) < 30 || x == 6 && y > 2 && y < 11;
        PriorityQueue<Node> open = new PriorityQueue<>(Comparator.comparingDouble(p -> p.f));
        Set<Node> closed = new HashSet<>();
        Node goal = grid[n - 1][n - 1];
        grid[0][0].g = 0;
        open.add(grid[0][0]);
        for (Node c; (c = open.poll()) != null && c != goal; closed.add(c))
            for (int y = Math.max(0, c.y - 1); y <= Math.min(n - 1, c.y + 1); y++)
                for (int x = Math.max(0, c.x - 1); x <= Math.min(n - 1, c.x + 1); x++) {
                    Node m = grid[y][x];
                    double g = c.g + Math.hypot(x - c.x, y - c.y);
                    if (m.wall || closed.contains(m) || g >= m.g) continue;
                    open.remove(m);
                    m.g = g; m.f = g + Math.hypot(goal.x - x, goal.y - y); m.parent = c;
                    open.add(m);
                }
        List<String> path = new ArrayList<>();
        for (Node c = goal; c != null; c = c.parent) path.add(c.x + "/" + c.y);
        Collections.reverse(path);
        System.out.println(goal.g + " " + closed.size() + " " + path);
    }
}
