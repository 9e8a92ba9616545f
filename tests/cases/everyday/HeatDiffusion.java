import java.util.*;
import java.util.stream.*;

public class HeatDiffusion {
    public static void main(String[] args) {
        int n = 64;
        float[][] rod = new float[2][n];
        rod[0][n / 2] = 1000;
        for (int t = 0; t < 30; t++) {
            float[] from = rod[t & 1], to = rod[~t & 1];
            IntStream.range(1, n - 1).parallel().forEach(i -> to[i] = from[i] + 0.25f * (from[i - 1] - 2 * from[i] + from[i + 1]));
        }
        System.out.println(Arrays.toString(Arrays.copyOfRange(rod[0], 28, 37)));
        try {
            IntStream.range(0, n).parallel().forEach(i -> rod[1][i] = rod[0][i + 1]);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println("off the end: " + e.getClass().getName());
        }
    }
}
