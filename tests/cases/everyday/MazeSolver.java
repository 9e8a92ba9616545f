import java.util.*;

public class MazeSolver {
    record Cell(int row, int col) {
        Cell step(Dir d) { return new Cell(row + d.dr, col + d.dc); }
    }

    enum Dir {
        N(-1, 0), E(0, 1), S(1, 0), W(0, -1);
        final int dr, dc;
        Dir(int dr, int dc) { this.dr = dr; this.dc = dc; }
    }

    public static void main(String[] args) {
        char[][] maze = """
            #########
            #S..#...#
            #.#.#.#.#
            #.#...#E#
            #########""".lines().map(String::toCharArray).toArray(char[][]::new);
        Map<Cell, Cell> from = new HashMap<>(Collections.singletonMap(new Cell(1, 1), null));
        Queue<Cell> open = new ArrayDeque<>(from.keySet());
        Cell end = null;
        search:
        while (!open.isEmpty()) {
            Cell c = open.poll();
            for (Dir d : Dir.values()) {
                Cell n = c.step(d);
                if (maze[n.row][n.col] == '#' || from.containsKey(n)) continue;
                from.put(n, c);
                if (maze[n.row][n.col] == 'E') { end = c; break search; }
                open.add(n);
            }
        }
        for (Cell c = end; from.get(c) != null; c = from.get(c)) maze[c.row][c.col] = '*';
        for (char[] row : maze) System.out.println(row);
        System.out.println(from.keySet());
    }
}
