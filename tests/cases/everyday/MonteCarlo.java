import java.util.*;
import java.util.stream.*;

public class MonteCarlo {
    public static void main(String[] args) {
        Random rnd = new Random(12345);
        int n = 20000;
        double[] xs = rnd.doubles(n).toArray(), ys = rnd.doubles(n).toArray();
        long inside = IntStream.range(0, n).parallel().filter(i -> xs[i] * xs[i] + ys[i] * ys[i] <= 1).count();
        System.out.println("pi ~ " + 4.0 * inside / n + ", error " + (float) Math.abs(Math.PI - 4.0 * inside / n));
        int[] bins = new int[9];
        for (int i = 0; i < 500; i++) bins[Math.clamp(Math.round(rnd.nextGaussian() * 1.5) + 4, 0, 8)]++;
        for (int b = 0; b < bins.length; b++) System.out.printf("%+d %3d %s%n", b - 4, bins[b], "=".repeat(bins[b] / 5));
        int[] dice = new int[13];
        for (int i = 0; i < 1000; i++) dice[rnd.nextInt(6) + 1 + rnd.nextInt(1, 7)]++;
        System.out.println(Arrays.toString(dice));
    }
}
