// Sumatra 2: an early work-item fails, and most of the others are never started.
// deopt: 141 BoundsCheckException in EarlyFailure.lambda$main$0
// expect: not_run > 4000
import java.util.stream.IntStream;

public class EarlyFailure {
    public static void main(String[] args) {
        int[] targets = IntStream.range(0, 5000).toArray(), out = new int[5000];
        targets[141] = -1;
        try {
            IntStream.range(0, 5000).parallel().forEach(i -> out[targets[i]] = i);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println("caught " + e.getClass().getName());
        }
    }
}
