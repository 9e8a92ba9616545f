import java.util.*;
import java.util.stream.IntStream;

// Work-items that find the allocation area used up finish in the interpreter, and nothing that was made is lost.
// reason: RuntimeConstraint
public class FullAllocationArea {
    public static void main(String[] args) {
        int[][] rows = new int[300][];
        IntStream.range(0, rows.length).parallel().forEach(i -> {
            int[] row = new int[2000 + i];
            row[row.length - 1] = i;
            rows[i] = row;
        });
        System.gc();
        long sum = 0;
        for (int[] row : rows) sum = sum * 3 + row.length + row[0] + row[row.length - 1];
        System.out.println(sum);
    }
}
