package java.time;

import java.time.temporal.TemporalAccessor;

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

    public static $t$ of(int value) {
        if (value < 1 || value > values().length) throw new DateTimeException("Invalid value for $Field$: " + value);
        return values()[value - 1];
    }
}
//# end
