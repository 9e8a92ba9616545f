import java.util.*;

public class SpiralMatrix {
    static double determinant(double[][] m) {
        double det = 1;
        for (int c = 0; c < m.length; c++) {
            int pivot = c;
            for (int r = c; r < m.length; r++) if (Math.abs(m[r][c]) > Math.abs(m[pivot][c])) pivot = r;
            if (pivot != c) { Collections.swap(Arrays.asList(m), c, pivot); det = -det; }
            det *= m[c][c];
            for (int r = c + 1; r < m.length; r++) for (int k = m.length - 1; k >= c; k--) m[r][k] -= m[r][c] / m[c][c] * m[c][k];
        }
        return det;
    }

    public static void main(String[] args) {
        int n = 4, r = 0, c = 0, dr = 0, dc = 1;
        int[][] m = new int[n][n];
        for (int v = 1; v <= n * n; v++, r += dr, c += dc) {
            m[r][c] = v;
            if (m[(r + dr + n) % n][(c + dc + n) % n] != 0) { int t = dr; dr = dc; dc = -t; }
        }
        System.out.println(Arrays.deepToString(m).replace("], ", "]\n "));
        System.out.println(determinant(Arrays.stream(m).map(row -> Arrays.stream(row).asDoubleStream().toArray()).toArray(double[][]::new)));
    }
}
