// Sumatra 1: the last work-item stores past the end, and the exception reaches the caller.
// deopt: 199 BoundsCheckException in StorePastEnd.lambda$main$0
// expect: finished_on_device = 183
import java.util.stream.IntStream;

public class StorePastEnd {
    public static void main(String[] args) {
        int[] out = new int[199];
        try {
            IntStream.range(0, 200).parallel().forEach(i -> out[i] = 3 * i);
        } catch (ArrayIndexOutOfBoundsException e) {
            Throwable original = e.getCause() == null ? e : e.getCause();
            System.out.println(original.getMessage() + " in " + original.getStackTrace()[0].getMethodName());
        }
    }
}
