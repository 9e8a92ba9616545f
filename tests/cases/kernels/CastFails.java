// Sumatra 14: a cast fails, at once or later, in an int stream and in an object stream.
// deopt: 90 ClassCastException in CastFails.lambda$main$0
// deopt: 90 ClassCastException in CastFails.lambda$main$1
import java.util.Arrays;
import java.util.stream.IntStream;

public class CastFails {
    int count;

    public static void main(String[] args) {
        Object[] items = new Object[100];
        for (int i = 0; i < items.length; i++) items[i] = i == 90 ? "text" : new CastFails();
        try {
            IntStream.range(0, items.length).parallel().forEach(i -> ((CastFails) items[i]).count = i);
        } catch (ClassCastException e) {
            System.out.println("int stream");
        }
        try {
            Arrays.stream(items).parallel().forEach(item -> ((CastFails) item).count++);
        } catch (ClassCastException e) {
            System.out.println("object stream");
        }
    }
}
