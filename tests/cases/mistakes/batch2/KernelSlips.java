import java.util.stream.IntStream;

public class KernelSlips {
    public static void main(String[] args) {
        float[] x = new float[64], y = new float[64];
        int i = 0;
        IntStream.range(0, 64).parallel().forEach(i -> y[i] = 2 * x[i]);
        IntStream.range(0, 64).parallel().forEach(k -> {
            if (x[k] == 0) continue;
            y[k] = Math.sqrt(x[k]);
        });
        IntStream.range(0, 64).parallel().forEach(k -> {
            return x[k];
        });
        IntStream.range(0, 64).parallel.forEach(k -> y[k] = 0);
        IntStream.range(0, 64).parallel().foreach(k -> y[k] = 0);
        IntStream.range(64).forEach((a, b) -> y[a] = b);
    }
}
