import java.text.NumberFormat;
import java.util.*;

public class Payroll {
    static abstract class Employee {
        final String name;
        Employee(String name) { this.name = name; }
        abstract double gross();
        final double net() {
            double[][] bands = {{4000, .4}, {1000, .2}};
            double g = gross(), tax = 0;
            for (double[] b : bands) if (g > b[0]) { tax += (g - b[0]) * b[1]; g = b[0]; }
            return gross() - tax;
        }
    }

    static class Hourly extends Employee {
        double rate, hours;
        Hourly(String n, double rate, double hours) { super(n); this.rate = rate; this.hours = hours; }
        double gross() { return rate * (hours + Math.max(0, hours - 160) * .5); }
    }

    public static void main(String[] args) {
        List<Employee> staff = List.of(new Hourly("Ivy", 23.45, 171.5), new Employee("Max") { double gross() { return 83_000 / 12.0; } });
        NumberFormat pct = NumberFormat.getPercentInstance(Locale.US);
        pct.setMaximumFractionDigits(1);
        for (Employee e : staff)
            for (Locale l : new Locale[] {Locale.US, Locale.UK, Locale.GERMANY})
                System.out.println(e.name + " " + NumberFormat.getCurrencyInstance(l).format(e.net()) + " " + pct.format(1 - e.net() / e.gross()));
    }
}
