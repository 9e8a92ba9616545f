// Sumatra 7: one work-item catches its exception, and none runs twice.
// expect: deoptimized = 3
import java.util.stream.IntStream;

public class OneCatches {
    static void launch(int size) {
        int[] runs = new int[size], keys = new int[size], table = {7};
        for (int i = 0; i < size; i++) keys[i] = i == size / 2 ? 1 : 0;
        IntStream.range(0, size).parallel().forEach(i -> {
            runs[i] += 1;
            try {
                runs[i] += 10 * table[keys[i]];
            } catch (ArrayIndexOutOfBoundsException e) {
                runs[i] += 1000;
            }
        });
        int finished = 0, caught = 0;
        for (int count : runs) {
            if (count == 71) finished++;
            if (count == 1001) caught++;
        }
        System.out.println(size + ": " + finished + " finished and " + caught + " caught, once each");
    }

    public static void main(String[] args) {
        for (int size : new int[] {5000, 8192, 20000}) launch(size);
    }
}
