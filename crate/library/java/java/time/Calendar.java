package java.time;

import java.time.format.TextStyle;
import java.time.temporal.*;
import java.util.Locale;
import jdk.internal.misc.Errors;

//# file DateTimeException
public class DateTimeException extends RuntimeException {
    public DateTimeException(String message) { super(message); }
    public DateTimeException(String message, Throwable cause) { super(message, cause); }

    static int check(String field, int value, int least, int most) {
        if (value >= least && value <= most) return value;
        String range = least + " - " + (most == 31 ? "28/31" : most);
        throw new DateTimeException("Invalid value for " + field + " (valid values " + range + "): " + value);
    }
}
//# each t:Field in DayOfWeek:DayOfWeek Month:MonthOfYear
//# file $t$
public enum $t$ implements TemporalAccessor {
    //# only DayOfWeek
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY;
    //# end
    //# only Month
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER;

    public int length(boolean leap) { return this == FEBRUARY ? leap ? 29 : 28 : 31 - ordinal() % 7 % 2; }
    //# end

    public int getValue() { return ordinal() + 1; }
    public $t$ plus(long count) { return values()[Math.floorMod(ordinal() + count, values().length)]; }
    public $t$ minus(long count) { return plus(-count); }

    public String getDisplayName(TextStyle style, Locale locale) {
        Errors.requireEnglish(locale);
        int length = style == TextStyle.FULL ? name().length() : style == TextStyle.SHORT ? 3 : 1;
        return name().charAt(0) + name().substring(1, length).toLowerCase();
    }

    public static $t$ of(int value) {
        if (value < 1 || value > values().length) throw new DateTimeException("Invalid value for $Field$: " + value);
        return values()[value - 1];
    }
}
//# end
//# file Year
public final class Year {
    private final int year;

    private Year(int year) { this.year = year; }

    public static Year of(int year) { return new Year(year); }
    public static Year now() { return of(LocalDate.now().getYear()); }
    public int getValue() { return year; }
    public boolean isLeap() { return isLeap(year); }
    public int length() { return isLeap() ? 366 : 365; }
    public boolean equals(Object other) { return other instanceof Year && year == ((Year) other).year; }
    public int hashCode() { return year; }
    public String toString() { return Integer.toString(year); }
    public static boolean isLeap(long year) { return year % (year % 100 == 0 ? 400 : 4) == 0; }
}
//# file YearMonth
public final class YearMonth implements Comparable<YearMonth> {
    private final LocalDate first;

    private YearMonth(LocalDate date) { first = date.withDayOfMonth(1); }

    public static YearMonth of(int year, int month) { return new YearMonth(LocalDate.of(year, month, 1)); }
    public static YearMonth of(int year, Month month) { return of(year, month.getValue()); }
    public static YearMonth from(TemporalAccessor date) { return new YearMonth((LocalDate) date); }
    //# each Type:name in int:getYear int:getMonthValue Month:getMonth int:lengthOfMonth boolean:isLeapYear
    public $Type$ $name$() { return first.$name$(); }
    //# end
    public LocalDate atDay(int day) { return first.withDayOfMonth(day); }
    public LocalDate atEndOfMonth() { return atDay(lengthOfMonth()); }
    public YearMonth plusMonths(long months) { return new YearMonth(first.plusMonths(months)); }
    public YearMonth minusMonths(long months) { return plusMonths(-months); }
    public int compareTo(YearMonth other) { return first.compareTo(other.first); }
    public boolean equals(Object other) { return other instanceof YearMonth && compareTo((YearMonth) other) == 0; }
    public int hashCode() { return getYear() ^ getMonthValue() << 27; }
    public String toString() { return first.toString().substring(0, 7); }
}
