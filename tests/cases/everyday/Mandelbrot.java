import java.util.stream.*;

public class Mandelbrot {
    static int escape(double cr, double ci) {
        double r = 0, i = 0;
        int n = 0;
        while (n < 60 && r * r + i * i < 4) {
            double t = r * r - i * i + cr;
            i = 2 * r * i + ci;
            r = t;
            n++;
        }
        return n;
    }

    public static void main(String[] args) {
        String shades = " .:-=+*#%@";
        IntStream.range(0, 12).parallel()
            .mapToObj(y -> IntStream.range(0, 48).mapToObj(x -> String.valueOf(shades.charAt(escape(x / 16.0 - 2.1, y / 5.5 - 1) * 9 / 60))).collect(Collectors.joining()))
            .map(String::stripTrailing)
            .forEachOrdered(System.out::println);
    }
}
