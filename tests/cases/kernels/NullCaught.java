// Sumatra 12: a null dereference is caught, and the handler reads a live local.
// deopt: 33 NullCheckException in NullCaught.lambda$main$0
import java.util.stream.IntStream;

public class NullCaught {
    public static void main(String[] args) {
        String[] words = new String[64];
        for (int i = 0; i < words.length; i++) words[i] = i == 33 ? null : "word";
        long[] out = new long[words.length];
        IntStream.range(0, words.length).parallel().forEach(i -> {
            long fallback = 1_000_000_007L * i;
            try {
                out[i] = words[i].length();
            } catch (NullPointerException e) {
                out[i] = fallback;
            }
        });
        System.out.println(out[32] + " " + out[33] + " " + out[34]);
    }
}
