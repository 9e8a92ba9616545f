import java.math.*;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;

public class LoanSchedule {
    public static void main(String[] args) {
        BigDecimal balance = new BigDecimal("10000.00"), rate = new BigDecimal("0.065").divide(BigDecimal.valueOf(12), MathContext.DECIMAL64);
        BigDecimal growth = BigDecimal.ONE.add(rate).pow(6);
        BigDecimal payment = balance.multiply(rate).multiply(growth).divide(growth.subtract(BigDecimal.ONE), 2, RoundingMode.HALF_UP);
        NumberFormat money = NumberFormat.getCurrencyInstance(Locale.US);
        LocalDate date = LocalDate.of(2023, 11, 15);
        for (int i = 1; i <= 6; i++) {
            BigDecimal interest = balance.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
            balance = balance.add(interest).subtract(payment);
            LocalDate due = date.plusMonths(i).with(TemporalAdjusters.lastDayOfMonth());
            System.out.printf("%2d %s %10s %10s%n", i, due.format(DateTimeFormatter.ofPattern("MM/dd/yyyy")), money.format(interest), money.format(balance));
        }
    }
}
