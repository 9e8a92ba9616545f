import java.math.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class ShoppingCart {
    record Line(String name, BigDecimal price, int qty) {
        BigDecimal total() { return price.multiply(new BigDecimal(qty)); }
    }

    interface Discount extends UnaryOperator<BigDecimal> {
        static Discount percent(int p) { return t -> t.subtract(t.multiply(BigDecimal.valueOf(p, 2))); }
        static Discount over(String limit, String off) { return t -> t.compareTo(new BigDecimal(limit)) > 0 ? t.subtract(new BigDecimal(off)) : t; }
    }

    public static void main(String[] args) {
        var cart = List.of(new Line("Tea", new BigDecimal("3.49"), 3), new Line("Kettle", BigDecimal.valueOf(42.9), 1), new Line("Mug", new BigDecimal("7"), 4));
        cart.forEach(l -> System.out.printf(Locale.US, "%-8s %2d x %6.2f = %7s%n", l.name, l.qty, l.price, l.total()));
        BigDecimal sum = cart.stream().map(Line::total).reduce(BigDecimal.ZERO, BigDecimal::add);
        Function<BigDecimal, BigDecimal> all = Stream.<Function<BigDecimal, BigDecimal>>of(Discount.percent(15), Discount.over("50", "5")).reduce(Function.identity(), Function::andThen);
        BigDecimal due = all.apply(sum);
        System.out.println("-".repeat(30) + "\n" + sum + " " + due + " " + due.setScale(2, RoundingMode.HALF_UP) + " " + new BigDecimal("2.0").equals(new BigDecimal("2.00")));
        try { due.divide(new BigDecimal(7)); } catch (ArithmeticException e) { System.out.println(e.getMessage()); }
    }
}
