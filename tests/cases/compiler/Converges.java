import java.util.*;
import java.util.stream.IntStream;

// A kernel that keeps throwing, and meets more receiver types than are inlined, stops being compiled again.
// compilations: 8
public class Converges {
    interface Step { int apply(int x); }

    public static void main(String[] args) {
        Step[] steps = {x -> x + 1, x -> x * 2, x -> -x, x -> x / 3, x -> x ^ 5, x -> x << 2};
        int[] out = new int[64];
        for (int round = 1; round <= 30; round++) {
            int kinds = Math.min(round, steps.length);
            IntStream.range(0, out.length).parallel().forEach(i -> {
                try {
                    out[i] += steps[i % kinds].apply(i) / (i % 32 - 31);
                } catch (ArithmeticException e) {
                    out[i]--;
                }
            });
        }
        System.out.println(Arrays.toString(out));
    }
}
