import java.text.DecimalFormat;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

public class MatrixMath {
    static double[][] multiply(double[][] a, double[][] b) {
        double[][] c = new double[a.length][b[0].length];
        IntStream.range(0, a.length).parallel().forEach(i -> {
            for (int j = 0; j < b[0].length; j++)
                for (int k = 0; k < b.length; k++) c[i][j] += a[i][k] * b[k][j];
        });
        return c;
    }

    static double simpson(DoubleUnaryOperator f, double a, double b, int n) {
        double h = (b - a) / n, s = f.applyAsDouble(a) + f.applyAsDouble(b);
        for (int i = 1; i < n; i++) s += f.applyAsDouble(a + i * h) * (i % 2 == 1 ? 4 : 2);
        return s * h / 3;
    }

    public static void main(String[] args) {
        double t = Math.toRadians(30);
        double[][] rot = {{Math.cos(t), -Math.sin(t)}, {Math.sin(t), Math.cos(t)}};
        double[][] copy = Arrays.stream(rot).map(double[]::clone).toArray(double[][]::new);
        System.out.println(Arrays.deepToString(multiply(rot, copy)));
        DecimalFormat df = new DecimalFormat("0.0000");
        System.out.println(df.format(simpson(Math::sin, 0, Math.PI, 100)) + " " + simpson(x -> Math.exp(-x * x), -5, 5, 200) + " " + Math.atan2(1, -1) + " " + Math.cbrt(27));
    }
}
