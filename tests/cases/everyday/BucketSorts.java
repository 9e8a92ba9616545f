import java.util.*;
import java.util.stream.*;

public class BucketSorts {
    static void quick(long[] a, int lo, int hi) {
        if (lo >= hi) return;
        long pivot = a[hi];
        int i = lo;
        for (int j = lo; j <= hi; j++) if (a[j] <= pivot) { long t = a[i]; a[i++] = a[j]; a[j] = t; }
        quick(a, lo, i - 2);
        quick(a, i, hi);
    }

    public static void main(String[] args) {
        long[] data = new Random(13).longs(12, 0, 10_000).toArray(), copy = Arrays.copyOf(data, data.length);
        List<Queue<Long>> buckets = Stream.<Queue<Long>>generate(LinkedList::new).limit(10).toList();
        for (int place = 1; place < 10_000; place *= 10) {
            for (long v : data) buckets.get((int) (v / place % 10)).add(v);
            int k = 0;
            for (Queue<Long> b : buckets) while (!b.isEmpty()) data[k++] = b.poll();
            System.out.println(LongStream.of(data).mapToObj(v -> String.format("%04d", v)).collect(Collectors.joining(" ")));
        }
        quick(copy, 0, copy.length - 1);
        System.out.println(Arrays.mismatch(data, copy));
    }
}
