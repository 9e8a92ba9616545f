public class MagicSquare {
    public static void main(String[] args) {
        int n = 5;
        int[][] m = new int[n][n];
        for (int k = 1, i = 0, j = n / 2; k <= n * n; k++) {
            m[i][j] = k;
            if (k % n == 0) i++;
            else { i = (i - 1 + n) % n; j = (j + 1) % n; }
        }
        int[][] rotated = new int[n][n];
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) rotated[j][n - 1 - i] = m[i][j];
        for (int[] row : rotated) {
            int sum = 0;
            for (int v : row) { System.out.print((v < 10 ? " " : "") + v + "\t"); sum += v; }
            System.out.println("= " + sum);
        }
        System.out.println(java.util.Arrays.equals(m, m.clone()) + " " + java.util.Arrays.deepEquals(m, rotated) + " " + m.getClass().getSimpleName());
    }
}
