// A pending record's reference that only a scalar-replaced object holds is a root.
// prune-dead
// expect: collections_with_records > 0
// expect: rebuilt_objects > 40
import java.util.stream.IntStream;

public class HeldOnlyByVirtual {
    record Holder(int[] contents) {}

    static int[] take(int[][] rows, int i) {
        int[] row = rows[i];
        rows[i] = null;
        return row;
    }

    public static void main(String[] args) {
        int[][] rows = new int[64][];
        for (int i = 0; i < rows.length; i++) rows[i] = new int[] {i * i};
        int[] table = new int[16], out = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            Holder holder = new Holder(take(rows, i));
            try {
                out[i] = table[i];
            } catch (ArrayIndexOutOfBoundsException e) {
                System.gc();
            }
            out[i] += holder.contents()[0];
        });
        System.out.println(IntStream.of(out).sum());
    }
}
