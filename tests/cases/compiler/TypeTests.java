import java.util.*;
import java.util.stream.IntStream;

// Instance tests, casts and array stores, against classes, interfaces and arrays.
// reason: ArrayStoreException
public class TypeTests {
    interface Named {}

    static class Base {}

    static final class Leaf extends Base implements Named {}

    static int classify(Object o) {
        return (o instanceof Base ? 1 : 0) + (o instanceof Leaf ? 2 : 0) + (o instanceof Named ? 4 : 0)
            + (o instanceof Object[] ? 8 : 0) + (o instanceof Base[] ? 16 : 0) + (o instanceof int[] ? 32 : 0)
            + (o instanceof CharSequence ? 64 : 0) + (o != null && o.getClass() == Base.class ? 128 : 0);
    }

    public static void main(String[] args) {
        Object[] things = {new Leaf(), new Base(), null, "text", new int[1], new Leaf[1], new int[1][1], new Object()};
        Object[][] targets = {new Object[64], new Base[64], new Named[64], new Base[64][]};
        int[] out = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            Object thing = things[i % 8];
            out[i] = classify(thing) + 256 * classify(i < 32 ? new Leaf() : new Leaf[0]);
            try {
                targets[i / 16][i] = thing;
                if (i % 16 >= 8) out[i] += ((Base) thing) == null ? 10000 : 20000;
            } catch (ArrayStoreException | ClassCastException e) {
                out[i] = -out[i];
            }
        });
        System.out.println(Arrays.toString(out));
    }
}
