public class Sudoku {
    static int[][] board = new int[9][9];
    static long steps;

    static boolean solve(int cell) {
        if (cell == 81) return true;
        int r = cell / 9, c = cell % 9;
        if (board[r][c] != 0) return solve(cell + 1);
        digits:
        for (int d = 1; d <= 9; d++) {
            steps++;
            for (int k = 0; k < 9; k++)
                if (board[r][k] == d || board[k][c] == d || board[r / 3 * 3 + k / 3][c / 3 * 3 + k % 3] == d) continue digits;
            board[r][c] = d;
            if (solve(cell + 1)) return true;
        }
        board[r][c] = 0;
        return false;
    }

    public static void main(String... args) {
        String s = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
        for (int i = 0; i < 81; i++) board[i / 9][i % 9] = Math.max(0, Character.getNumericValue(s.charAt(i)));
        System.out.println(solve(0) + " in " + steps);
        for (int[] row : board) {
            StringBuffer sb = new StringBuffer();
            for (int d : row) sb.append(d).append(' ');
            System.out.println(sb.insert(12, "| ").insert(6, "| ").toString().strip());
        }
    }
}
