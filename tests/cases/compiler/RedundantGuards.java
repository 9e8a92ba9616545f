import java.util.*;
import java.util.stream.IntStream;

// A loop over a whole array needs no bounds check, and nothing is checked, loaded or computed twice.
// count 2: else BoundsCheckException
// count 1: != null
// count 1: = mul
// count 1: load ref[]
public class RedundantGuards {
    public static void main(String[] args) {
        int[][] rows = new int[32][];
        for (int i = 0; i < rows.length; i++) rows[i] = IntStream.range(0, i + 1).toArray();
        int[] out = new int[rows.length];
        IntStream.range(0, rows.length).parallel().forEach(i -> {
            int[] row = rows[i];
            int sum = i * 7;
            for (int k = 0; k < row.length; k++) sum += row[k] + rows[i][k];
            for (int value : row) sum ^= value;
            out[i] = sum + 7 * i;
            out[i]++;
        });
        System.out.println(Arrays.toString(out));
    }
}
