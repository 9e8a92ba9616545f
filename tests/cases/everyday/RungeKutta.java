import java.util.function.*;

public class RungeKutta {
    static double step(DoubleBinaryOperator f, double t, double y, double h) {
        double k1 = f.applyAsDouble(t, y), k2 = f.applyAsDouble(t + h / 2, y + h * k1 / 2), k3 = f.applyAsDouble(t + h / 2, y + h * k2 / 2);
        return y + h * (k1 + 2 * k2 + 2 * k3 + f.applyAsDouble(t + h, y + h * k3)) / 6;
    }

    static double bisect(DoubleUnaryOperator f, double lo, double hi) {
        double mid = (lo + hi) / 2;
        return hi - lo < 1e-12 ? mid : Math.signum(f.applyAsDouble(mid)) == Math.signum(f.applyAsDouble(lo)) ? bisect(f, mid, hi) : bisect(f, lo, mid);
    }

    public static void main(String[] args) {
        DoubleFunction<Double> exact = t -> Math.pow(t * t + 4, 2) / 16;
        double y = 1;
        for (int i = 0; i <= 100; y = step((t, v) -> t * Math.sqrt(v), i++ / 10.0, y, 0.1))
            if (i % 25 == 0) System.out.printf("y(%4.1f) = %12.7f error %9.2E%n", i / 10.0, y, y - exact.apply(i / 10.0));
        System.out.println(bisect(x -> Math.cos(x) - x, 0, 1));
    }
}
