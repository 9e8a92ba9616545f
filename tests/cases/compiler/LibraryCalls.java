import java.util.*;
import java.util.stream.IntStream;

// Collections, strings and builders of the class library are inlined like the program's own code.
// deopts: 0
public class LibraryCalls {
    record Point(int x, String label) {}

    enum Side { LEFT, RIGHT }

    public static void main(String[] args) {
        Map<Side, Integer> weights = new HashMap<>(Map.of(Side.LEFT, 3, Side.RIGHT, 500));
        List<String> words = new ArrayList<>(List.of("frame", "scope", "deopt", "guard"));
        String[] out = new String[32];
        int[] numbers = new int[out.length];
        IntStream.range(0, out.length).parallel().forEach(i -> {
            String word = words.get(i % 4);
            numbers[i] = word.charAt(i % 5) + word.hashCode() + (word.equals("scope") ? 1 : 0) + word.indexOf('e')
                + (new Point(i % 2, word).equals(new Point(1, "scope")) ? 1000 : 0) + (int) Math.round(Math.exp(i / 8.0));
            numbers[i] += weights.get(i % 3 == 0 ? Side.LEFT : Side.RIGHT);
            List<Integer> grown = new ArrayList<>();
            for (int k = 0; k < i; k++) grown.add(k * 20);
            for (int value : grown) numbers[i] += value;
            out[i] = Arrays.copyOf(new String[] {"-", word}, 2 + i % 2)[1] + "-" + i;
        });
        System.out.println(Arrays.toString(out) + Arrays.toString(numbers));
    }
}
