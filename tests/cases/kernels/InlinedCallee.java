// Sumatra 4: the failure is in an inlined callee.
// deopt: 70 BoundsCheckException in InlinedCallee.lambda$main$0 InlinedCallee.twice InlinedCallee.at
import java.util.stream.IntStream;

public class InlinedCallee {
    static int at(int[] values, int k) { return values[k]; }

    static int twice(int[] values, int k) { return k + 2 * at(values, k); }

    public static void main(String[] args) {
        int[] values = new int[70], out = new int[71];
        try {
            IntStream.range(0, 71).parallel().forEach(i -> out[i] = twice(values, i));
        } catch (ArrayIndexOutOfBoundsException e) {
            StackTraceElement[] trace = (e.getCause() == null ? e : e.getCause()).getStackTrace();
            for (int k = 0; k < 3; k++) System.out.println(trace[k].getMethodName() + ":" + trace[k].getLineNumber());
        }
    }
}
