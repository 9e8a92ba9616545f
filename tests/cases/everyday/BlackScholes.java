import java.util.Arrays;
import java.util.stream.IntStream;

import static java.lang.Math.*;
import static java.lang.System.out;

public class BlackScholes {
    static double cnd(double x) {
        double k = 1 / (1 + 0.2316419 * abs(x));
        double w = 1 - exp(-x * x / 2) / sqrt(2 * PI) * k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
        return x < 0 ? 1 - w : w;
    }

    public static void main(String[] args) {
        double[] calls = IntStream.rangeClosed(50, 150).parallel().mapToDouble(strike -> {
            double d1 = (log(100.0 / strike) + (0.03 + 0.02)) / 0.2;
            return 100 * cnd(d1) - strike * exp(-0.03) * cnd(d1 - 0.2);
        }).toArray();
        for (int i = 0; i < calls.length; i += 25) out.printf("K=%3d %10.6f%n", 50 + i, calls[i]);
        out.printf("%.6f%n", Arrays.stream(calls).sum());
    }
}
