// Sumatra 3: a work-item resumes after a loop with a live int, long, float and double; static and instance.
// deopt: 99 BoundsCheckException in LiveAfterLoop.lambda$inInstance$0 LiveAfterLoop.work
// deopt: 99 BoundsCheckException in LiveAfterLoop.lambda$main$1 LiveAfterLoop.work
import java.util.stream.IntStream;

public class LiveAfterLoop {
    final double[] out = new double[99];
    static String seen;

    static void work(double[] out, int i) {
        int whole = 0;
        long wide = 1L << 40;
        float single = 0.5f;
        double precise = 0.1;
        for (int k = 0; k < i; k++) {
            whole += k;
            wide += (long) k * k;
            single *= 1.01f;
            precise += 1.0 / (k + 1);
        }
        try {
            out[i] = whole + wide + single + precise;
        } catch (ArrayIndexOutOfBoundsException e) {
            seen = whole + " " + wide + " " + single + " " + precise;
        }
    }

    void inInstance() {
        IntStream.range(0, 100).parallel().forEach(i -> work(out, i));
    }

    public static void main(String[] args) {
        double[] out = new double[99];
        IntStream.range(0, 100).parallel().forEach(i -> work(out, i));
        System.out.println(seen + " " + out[98]);
        seen = null;
        new LiveAfterLoop().inInstance();
        System.out.println(seen);
    }
}
