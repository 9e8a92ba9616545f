import java.util.stream.IntStream;

public class MatrixProduct {
    public static void main(String[] args) {
        int n = 12;
        float[][] a = new float[n][n], b = new float[n][n], c = new float[n][n];
        for (int k = 0; k < n * n; k++) {
            a[k / n][k % n] = k % 7;
            b[k / n][k % n] = k % 5 - 1.5f;
        }
        a[9] = new float[] {1, 2, 3, 4, 5}; // a row that is too short

        IntStream.range(0, n * n).parallel().forEach(i -> {
            int row = i / n, column = i % n;
            float sum = 0;
            try {
                for (int k = 0; k < n; k++) {
                    sum += a[row][k] * b[k][column];
                }
            } catch (ArrayIndexOutOfBoundsException e) {
                // the rest of the row counts as zero
            }
            c[row][column] = sum;
        });
        System.out.println(c[8][0] + " " + c[9][0] + " " + c[10][0]);
    }
}

/* Example: Matrix product

One work-item for each element of the result. Java's arrays of arrays need many guards: any row may be
null, or too short.

Row 9 of `a` is too short, so the twelve work-items that read it deoptimize together. Each claims its own
record in the buffer.

Question: Twelve lanes claim a record with one instruction. Why do no two get the same?

Answer: The instruction is an atomic add on a counter in the buffer's header. Each lane gets the value
from before its own addition.

Try: Set `b[4]` to null, and catch NullPointerException too.
*/
