import java.text.*;
import java.time.Month;
import java.util.*;

public class SalesChart {
    public static void main(String[] args) {
        double[] sales = {12500.5, 9800, 15320.25, 0, 21050.75, 18000};
        double max = Arrays.stream(sales).max().getAsDouble();
        DecimalFormat money = new DecimalFormat("###,###.00"), change = new DecimalFormat("+0.0%;-0.0%");
        for (int i = 0; i < sales.length; i++) {
            char[] bar = new char[(int) Math.round(20 * sales[i] / max)];
            Arrays.fill(bar, '█');
            String trend = i == 0 ? "" : change.format(sales[i] / sales[i - 1] - 1);
            System.out.println(String.format("%.3s %10s %-20s %s", Month.of(i + 1), money.format(sales[i]), new String(bar), trend).stripTrailing());
        }
    }
}
