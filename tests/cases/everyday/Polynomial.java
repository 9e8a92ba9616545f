import java.util.*;
import java.util.stream.*;

public record Polynomial(double... c) {
    double at(double x) {
        double y = 0;
        for (int i = c.length; i-- > 0; ) y = Math.fma(y, x, c[i]);
        return y;
    }

    Polynomial derivative() { return new Polynomial(IntStream.range(1, c.length).mapToDouble(i -> i * c[i]).toArray()); }

    @Override public String toString() {
        return IntStream.iterate(c.length - 1, i -> i >= 0, i -> i - 1).filter(i -> c[i] != 0)
            .mapToObj(i -> c[i] + (i == 0 ? "" : i == 1 ? "x" : "x^" + i)).collect(Collectors.joining(" + ")).replace("+ -", "- ");
    }

    public static void main(String[] args) {
        Polynomial p = new Polynomial(-5, -2, 0, 1), d = p.derivative();
        System.out.println(p + " | " + d);
        DoubleStream.iterate(2, x -> x - p.at(x) / d.at(x)).limit(5).forEach(System.out::println);
        System.out.println(p.equals(new Polynomial(-5, -2, 0, 1)) + " " + Math.sqrt(-1) + " " + Double.isNaN(0.0 / 0) + " " + Math.ulp(1.0));
    }
}
