import java.util.*;

public class GameOfLife {
    public static void main(String[] args) {
        final int N = 8;
        boolean[][] grid = new boolean[N][N];
        int[][] glider = {{0, 1}, {1, 2}, {2, 0}, {2, 1}, {2, 2}};
        for (int[] c : glider) grid[c[0]][c[1]] = true;
        Set<Integer> seen = new HashSet<>();
        int generation = 0;
        while (seen.add(Arrays.deepHashCode(grid))) {
            boolean[][] next = new boolean[N][N];
            for (int r = 0; r < N; r++)
                for (int c = 0; c < N; c++) {
                    int alive = 0;
                    for (int dr = -1; dr <= 1; dr++)
                        for (int dc = -1; dc <= 1; dc++)
                            if ((dr | dc) != 0 && grid[Math.floorMod(r + dr, N)][(c + dc + N) % N]) alive++;
                    next[r][c] = alive == 3 || grid[r][c] && alive == 2;
                }
            grid = next;
            generation++;
        }
        System.out.println("Repeats after " + generation);
        for (boolean[] row : grid) System.out.println(Arrays.toString(row).replace("true", "#").replace("false", ".").replaceAll("[\\[\\], ]", ""));
    }
}
