import java.util.*;
import java.util.concurrent.*;

public class ParallelMergeSort extends RecursiveAction {
    private final int[] a;
    private final int lo, hi;

    ParallelMergeSort(int[] a, int lo, int hi) { this.a = a; this.lo = lo; this.hi = hi; }

    @Override
    protected void compute() {
        if (hi - lo <= 64) { Arrays.sort(a, lo, hi); return; }
        int mid = (lo + hi) >>> 1;
        invokeAll(new ParallelMergeSort(a, lo, mid), new ParallelMergeSort(a, mid, hi));
        int[] left = Arrays.copyOfRange(a, lo, mid);
        for (int i = 0, j = mid, k = lo; i < left.length; k++) a[k] = j == hi || left[i] <= a[j] ? left[i++] : a[j++];
    }

    public static void main(String[] args) throws Exception {
        int[] data = new Random(21).ints(5000).toArray(), expected = data.clone();
        Arrays.parallelSort(expected);
        ForkJoinPool pool = new ForkJoinPool(4);
        pool.invoke(new ParallelMergeSort(data, 0, data.length));
        System.out.println(Arrays.equals(data, expected) + " " + data[0] + " " + pool.submit(() -> Arrays.stream(data).parallel().asLongStream().sum()).get());
        pool.shutdown();
    }
}
