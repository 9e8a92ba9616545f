import java.util.stream.IntStream;

public class StencilKernel {
    public static void main(String[] args) {
        double[] now = new double[100], next = new double[100];
        for (int t = 0; t < 5; t++) {
            IntStream.range(1, 99).parallel().forEach(i -> {
                next[i] = (now[i - 1] + now[i + 1]) / 2;
            })
            double[] swap = now;
            now = next;
            next = swap;
        }
    }
}
