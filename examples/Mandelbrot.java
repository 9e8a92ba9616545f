import java.util.stream.IntStream;

public class Mandelbrot {
    static int escapeTime(double cx, double cy) {
        double x = 0, y = 0;
        int turns = 0;
        while (x * x + y * y <= 4) {
            if (turns == 40) return 0; // inside the set
            double next = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next;
            turns++;
        }
        return turns;
    }

    public static void main(String[] args) {
        int width = 64, height = 21;
        char[] image = new char[width * height];
        char[] shades = "#  ..::--==++**".toCharArray();
        IntStream.range(0, width * height).parallel().forEach(i -> {
            int turns = escapeTime(i % width / 22.0 - 2.1, i / width / 9.0 - 10 / 9.0);
            image[i] = shades[Math.min(turns, shades.length - 1)];
        });
        for (int row = 0; row < height; row++) {
            System.out.println(new String(image, row * width, width));
        }
    }
}

/* Example: Mandelbrot

One work-item for each character of the picture. Neighbours leave the loop after different numbers of
turns, so the wavefront's mask thins out as it goes.

The warm-up only sees the top left corner, where every point escapes, so the `return` in the loop is left out.
The first work-items inside the set lose that bet, and the kernel is compiled again.

Question: Why do only a few of the points inside the set deoptimize?

Answer: After a deopt the profile has seen the branch, so the next compilation includes it. The Timeline
tab shows each round.

Try: Set the width and height to 1000, and remove the printing, for a map of a million work-items.
*/
