// Sumatra 18: objects, arrays, boxes and strings that escape are allocated on the device, on small and large grids.
// deopt: any RuntimeConstraint
// expect: finished_on_device > 29000
import java.util.stream.IntStream;

public class EscapingObjects {
    record Item(int id, long[] pair, Integer box, String name) {}

    static void launch(int size) {
        Item[] items = new Item[size];
        char[] letters = "abcdefgh".toCharArray();
        IntStream.range(0, size).parallel().forEach(i -> {
            items[i] = new Item(i, new long[] {i, -2L * i}, i + 1000, new String(letters, i & 3, 3));
        });
        long sum = 0;
        for (Item item : items) sum += item.id + item.pair[1] + 3L * item.box + item.name.charAt(2);
        System.out.println(sum + " " + items[size - 1].name);
    }

    public static void main(String[] args) {
        launch(100);
        launch(30000);
    }
}
