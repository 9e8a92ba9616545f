import java.util.*;

public class LinearRegression {
    public static void main(String[] args) {
        Random rnd = new Random(1);
        double[] x = new double[50], y = new double[50];
        for (int i = 0; i < x.length; i++) {
            x[i] = rnd.nextDouble() * 10;
            y[i] = 2.5 * x[i] - 1 + rnd.nextGaussian();
        }
        double w = 0, b = 0;
        for (int epoch = 0; epoch <= 400; epoch++) {
            double gw = 0, gb = 0, loss = 0;
            for (int i = 0; i < x.length; i++) {
                double e = w * x[i] + b - y[i];
                gw += e * x[i]; gb += e; loss += e * e;
            }
            w -= 0.0005 * gw; b -= 0.0005 * gb;
            if (epoch % 100 == 0) System.out.printf("epoch %03d loss=%10.4g w=%6.3f b=% .3f sigmoid=%s%n", epoch, loss / x.length, w, b, (float) (1 / (1 + Math.exp(-w))));
        }
        DoubleSummaryStatistics s = Arrays.stream(y).summaryStatistics();
        double sd = Math.sqrt(Arrays.stream(y).map(v -> Math.pow(v - s.getAverage(), 2)).average().getAsDouble());
        System.out.println(s.getAverage() + " " + sd + " " + Arrays.stream(y).sorted().skip(24).limit(2).average().orElse(Double.NaN));
    }
}
