package java.time.temporal;

import java.time.*;
import java.util.function.UnaryOperator;

//# file TemporalAccessor
public interface TemporalAccessor {}
//# file Temporal
public interface Temporal extends TemporalAccessor {
    Temporal plus(long amount, TemporalUnit unit);
    long until(Temporal end, TemporalUnit unit);
}
//# file TemporalAmount
public interface TemporalAmount {
    Temporal addTo(Temporal temporal);
    Temporal subtractFrom(Temporal temporal);
}
//# file TemporalUnit
public interface TemporalUnit {
    Duration getDuration();
}
//# file ChronoUnit
public enum ChronoUnit implements TemporalUnit {
    NANOS(1), MICROS(1_000), MILLIS(1_000_000), SECONDS(1_000_000_000), MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L), DAYS(86_400_000_000_000L), WEEKS(604_800_000_000_000L),
    MONTHS(2_629_746_000_000_000L), YEARS(31_556_952_000_000_000L);

    private final long nanos;

    ChronoUnit(long nanos) { this.nanos = nanos; }

    public Duration getDuration() { return Duration.ofSeconds(0, nanos); }
    public long between(Temporal start, Temporal end) { return start.until(end, this); }
    public String toString() { return name().charAt(0) + name().substring(1).toLowerCase(); }
}
//# file TemporalAdjuster
public interface TemporalAdjuster {
    Temporal adjustInto(Temporal temporal);
}
//# file TemporalAdjusters
public final class TemporalAdjusters {
    private TemporalAdjusters() {}

    public static TemporalAdjuster ofDateAdjuster(UnaryOperator<LocalDate> f) { return x -> f.apply((LocalDate) x); }
    //# each name:move in firstDayOfMonth:withDayOfMonth(1) lastDayOfMonth:withDayOfMonth(date.lengthOfMonth())
    //# and firstDayOfNextMonth:withDayOfMonth(1).plusMonths(1) firstDayOfYear:withDayOfYear(1)
    //# and lastDayOfYear:withDayOfYear(date.lengthOfYear())
    public static TemporalAdjuster $name$() { return ofDateAdjuster(date -> date.$move$); }
    //# end
    //# each name:first:step in next:1:1 nextOrSame:0:1 previous:-1:-1 previousOrSame:0:-1
    public static TemporalAdjuster $name$(DayOfWeek day) { return ofDateAdjuster(x -> seek(x, day, $first$, $step$)); }
    //# end
    public static TemporalAdjuster firstInMonth(DayOfWeek day) { return dayOfWeekInMonth(1, day); }
    public static TemporalAdjuster lastInMonth(DayOfWeek day) { return dayOfWeekInMonth(-1, day); }

    public static TemporalAdjuster dayOfWeekInMonth(int n, DayOfWeek day) {
        return ofDateAdjuster(date -> n < 0 ? seek(date.with(lastDayOfMonth()), day, 7 * (n + 1), -1)
                : seek(date.withDayOfMonth(1), day, 7 * (n - 1), 1));
    }

    private static LocalDate seek(LocalDate date, DayOfWeek day, int days, int step) {
        while (date.plusDays(days).getDayOfWeek() != day) days += step;
        return date.plusDays(days);
    }
}
