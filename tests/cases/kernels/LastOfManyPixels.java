// Sumatra 5: the last of 589,824 Mandelbrot work-items fails.
// deopt: 589823 BoundsCheckException in LastOfManyPixels.lambda$main$0
// expect: finished_on_device > 589000
import java.util.stream.IntStream;

public class LastOfManyPixels {
    public static void main(String[] args) {
        int[] shades = new int[768 * 768 - 1];
        try {
            IntStream.range(0, 768 * 768).parallel().forEach(i -> {
                float re = i % 768 / 256f - 2, im = i / 768 / 256f - 1.5f, x = 0, y = 0;
                int steps = 0;
                while (steps < 4 && x * x + y * y < 4) {
                    float next = x * x - y * y + re;
                    y = 2 * x * y + im;
                    x = next;
                    steps++;
                }
                shades[i] = steps;
            });
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println((e.getCause() == null ? e : e.getCause()).getMessage());
        }
    }
}
