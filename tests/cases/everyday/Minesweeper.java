import java.util.*;

public class Minesweeper {
    static final int N = 8;
    static char[][] view = new char[N][N];
    static Set<Integer> mines = new HashSet<>();

    static void open(int r, int c) {
        if (r < 0 || c < 0 || r >= N || c >= N || view[r][c] != '#') return;
        long near = mines.stream().filter(m -> Math.abs(m / N - r) <= 1 && Math.abs(m % N - c) <= 1).count();
        view[r][c] = near == 0 ? '.' : (char) ('0' + near);
        if (near == 0) for (int d = 0; d < 9; d++) open(r + d / 3 - 1, c + d % 3 - 1);
    }

    public static void main(String[] args) {
        new Random(4).ints(9, N * N).distinct().limit(7).forEach(mines::add);
        for (char[] row : view) Arrays.fill(row, '#');
        open(0, 0);
        for (char[] row : view) System.out.println(new String(row));
        System.out.println(mines);
    }
}
