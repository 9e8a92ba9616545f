// Sumatra 11: a null dereference escapes, at once or later, from an int stream and from an object stream.
// deopt: 50 NullCheckException in NullEscapes.lambda$main$0
// deopt: 50 NullCheckException in NullEscapes.lambda$main$1
import java.util.Arrays;
import java.util.stream.IntStream;

public class NullEscapes {
    int weight;

    public static void main(String[] args) {
        NullEscapes[] items = new NullEscapes[100];
        for (int i = 0; i < items.length; i++) items[i] = i == 50 ? null : new NullEscapes();
        try {
            IntStream.range(0, items.length).parallel().forEach(i -> items[i].weight = i * i);
        } catch (NullPointerException e) {
            System.out.println((e.getCause() == null ? e : e.getCause()).getMessage());
        }
        try {
            Arrays.stream(items).parallel().forEach(item -> item.weight++);
        } catch (NullPointerException e) {
            System.out.println((e.getCause() == null ? e : e.getCause()).getMessage());
        }
    }
}
