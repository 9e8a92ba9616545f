import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class PrefixSums {
    public static void main(String[] args) {
        int[] a = new Random(3).ints(256, 0, 10).toArray();
        int[] cur = a.clone();
        for (int d = 1; d < a.length; d <<= 1) {
            int[] prev = cur;
            int step = d;
            cur = IntStream.range(0, a.length).parallel().map(i -> prev[i] + (i >= step ? prev[i - step] : 0)).toArray();
        }
        AtomicLongArray histogram = new AtomicLongArray(10);
        LongAccumulator max = new LongAccumulator(Long::max, Long.MIN_VALUE);
        DoubleAdder halves = new DoubleAdder();
        Arrays.stream(a).parallel().forEach(v -> { histogram.getAndIncrement(v); max.accumulate(v); halves.add(v / 2.0); });
        System.out.println(cur[255] + " " + IntStream.of(a).sum() + " " + histogram + " " + max.get() + " " + halves.sum());
        System.out.println(IntStream.range(0, 256).parallel().anyMatch(i -> a[i] == 9) + " " + IntStream.range(0, 256).parallel().filter(i -> a[i] == 0).findFirst());
    }
}
