import java.util.*;

public class Game2048 {
    static int score;

    static int[] slide(int[] row) {
        int[] t = Arrays.stream(row).filter(v -> v != 0).toArray(), out = new int[4];
        for (int i = 0, k = 0; i < t.length; i++) {
            out[k++] = t[i];
            if (i + 1 < t.length && t[i] == t[i + 1]) score += out[k - 1] += t[++i];
        }
        return out;
    }

    public static void main(String[] args) {
        int[][] b = new int[4][4];
        Random r = new Random(2048);
        for (int move = 0; move < 60; move++) {
            List<int[]> free = new ArrayList<>();
            for (int i = 0; i < 16; i++) if (b[i / 4][i % 4] == 0) free.add(new int[] {i / 4, i % 4});
            if (free.isEmpty()) break;
            int[] at = free.get((int) (r.nextDouble() * free.size()));
            b[at[0]][at[1]] = r.nextFloat() < 0.9 ? 2 : 4;
            int[][] turned = new int[4][4];
            for (int i = 0; i < 16; i++) turned[i % 4][3 - i / 4] = b[i / 4][i % 4];
            b = Arrays.stream(turned).map(Game2048::slide).toArray(int[][]::new);
        }
        Arrays.stream(b).map(Arrays::toString).forEach(System.out::println);
        System.out.println("Score: " + score);
    }
}
