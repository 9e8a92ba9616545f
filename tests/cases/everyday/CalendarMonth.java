import java.time.*;
import java.time.format.TextStyle;
import java.util.Locale;

public class CalendarMonth {
    public static void main(String[] args) {
        YearMonth month = YearMonth.of(2024, 2);
        System.out.println(month.getMonth().getDisplayName(TextStyle.FULL, Locale.US) + " " + month.getYear());
        for (DayOfWeek d : DayOfWeek.values()) System.out.print(" " + d.toString().substring(0, 2));
        System.out.print("\n" + "   ".repeat(month.atDay(1).getDayOfWeek().getValue() - 1));
        for (int day = 1; day <= month.lengthOfMonth(); day++) {
            System.out.printf("%3d", day);
            if (month.atDay(day).getDayOfWeek() == DayOfWeek.SUNDAY) System.out.println();
        }
        int seconds = 98765;
        System.out.printf("%n%02d:%02d:%02d%n", seconds / 3600, seconds % 3600 / 60, seconds % 60);
    }
}
