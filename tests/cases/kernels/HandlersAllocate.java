// Sumatra 10: handlers allocate, so the collector runs while records are pending; ten launches.
// expect: collections_with_records > 0
import java.util.stream.IntStream;

public class HandlersAllocate {
    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < 10; round++) {
            int[][] rows = new int[300][];
            for (int i = 0; i < rows.length; i++) rows[i] = new int[] {i + round};
            long[] out = new long[rows.length];
            IntStream.range(0, rows.length).parallel().forEach(i -> {
                int[] row = rows[i];
                try {
                    out[i] = row[i < 20 ? 0 : 1];
                } catch (ArrayIndexOutOfBoundsException e) {
                    long[] garbage = new long[5000];
                    garbage[i] = row[0];
                    out[i] = 2 * garbage[i];
                }
            });
            for (long value : out) total += value;
        }
        System.out.println(total);
    }
}
