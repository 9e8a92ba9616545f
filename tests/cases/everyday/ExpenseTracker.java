import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.*;
import java.util.*;
import java.util.stream.Collectors;

public class ExpenseTracker {
    enum Category { FOOD, RENT, FUN }
    record Expense(LocalDate date, Category category, BigDecimal amount) {}

    public static void main(String[] args) {
        Random r = new Random(12);
        List<Expense> all = new ArrayList<>();
        for (LocalDate d = LocalDate.of(2023, 11, 20); d.getYear() < 2024 || d.getMonthValue() < 3; d = d.plusDays(9))
            all.add(new Expense(d, Category.values()[r.nextInt(3)], BigDecimal.valueOf(r.nextInt(20000)).movePointLeft(2)));
        Map<YearMonth, BigDecimal> monthly = all.stream().collect(Collectors.groupingBy(e -> YearMonth.from(e.date()), TreeMap::new,
            Collectors.reducing(BigDecimal.ZERO, Expense::amount, BigDecimal::add)));
        BigDecimal total = monthly.values().stream().reduce(BigDecimal::add).orElseThrow();
        monthly.forEach((m, sum) -> System.out.println(m + " " + sum + " " + sum.scaleByPowerOfTen(2).divide(total, 1, RoundingMode.HALF_UP) + "%"));
        System.out.println(Collections.max(all, Comparator.comparing(Expense::amount)));
    }
}
