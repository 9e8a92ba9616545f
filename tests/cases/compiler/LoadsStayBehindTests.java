import java.util.*;
import java.util.stream.IntStream;

// An invariant load does not leave its loop without the test that protects it, nor past a store that may change it.
// deopts: 0
public class LoadsStayBehindTests {
    static final class Holder {
        int[] data = {1, 2, 3};
        int count;
    }

    static int sum(Object thing, Holder alias, int index, int divisor, int times) {
        int sum = 0;
        for (int k = 0; k < times; k++) {
            if (!(thing instanceof Holder)) break;
            Holder holder = k % 2 == 0 ? (Holder) thing : (Holder) thing;
            if (index >= 0 && index < holder.data.length) sum += holder.data[index];
            if (divisor != 0) sum += 100 / divisor;
            sum += holder.count;
            alias.count++;
        }
        return sum;
    }

    public static void main(String[] args) {
        int n = 48;
        Object[] things = new Object[n];
        Holder[] aliases = new Holder[n];
        for (int i = 0; i < n; i++) {
            aliases[i] = new Holder();
            things[i] = i % 4 == 0 ? aliases[i] : i % 4 == 1 ? new Holder() : i % 4 == 2 ? null : new long[] {-1, -1};
        }
        int[] out = new int[n];
        IntStream.range(0, n).parallel().forEach(i -> out[i] = sum(things[i], aliases[i], i % 5 * 100000 - 99999, i % 3, i % 7));
        System.out.println(Arrays.toString(out));
    }
}
