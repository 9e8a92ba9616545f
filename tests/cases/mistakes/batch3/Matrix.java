public class Matrix {
    static int[][] transpose(int[][] m) {
        int[][] t = new int[m[0].length];
        for (int row : m) {
            t[0] = row;
        }
        int[] first = m[0][0];
        return first;
    }

    public static void main(String[] args) {
        int[][] m = {1, 2, 3};
        transpose(m[0]);
        m.length = 4;
    }
}
