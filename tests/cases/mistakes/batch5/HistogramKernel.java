import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

public class HistogramKernel {
    int[] bins = new int[16];

    public static void main(String[] args) {
        long[] values = new long[1024];
        AtomicInteger total = 0;
        IntStream.range(0, values.length).parallel().forEach(i -> {
            int bin = values[i] % 16;
            bins[bin]++;
            total++;
        });
        IntStream.range(0, values[0]).parallel().forEach(i -> values[i] = i);
    }
}
