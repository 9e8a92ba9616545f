package java.time;

import java.math.BigDecimal;
import java.time.format.DateTimeParseException;
import java.time.temporal.*;
import java.util.regex.*;

//# file Duration
public final class Duration implements TemporalAmount, Comparable<Duration> {
    static final long BILLION = 1_000_000_000;
    public static final Duration ZERO = ofSeconds(0);

    private final long seconds;
    private final int nanos;

    private Duration(long seconds, long nanos) {
        this.seconds = seconds + Math.floorDiv(nanos, BILLION);
        this.nanos = (int) Math.floorMod(nanos, BILLION);
    }

    public static Duration ofSeconds(long seconds, long nanos) { return new Duration(seconds, nanos); }
    public static Duration of(long amount, TemporalUnit unit) { return unit.getDuration().multipliedBy(amount); }

    public static Duration between(Temporal start, Temporal end) {
        return Moment.offset(end).minus(Moment.offset(start));
    }

    //# each Unit:UNIT:Part:wrap in Days:DAYS:long:Long.MAX_VALUE Hours:HOURS:int:24 Minutes:MINUTES:int:60
    //# and Seconds:SECONDS:int:60 Millis:MILLIS:int:1000 Nanos:NANOS:int:BILLION
    public static Duration of$Unit$(long amount) { return of(amount, ChronoUnit.$UNIT$); }
    public Duration plus$Unit$(long amount) { return plus(of$Unit$(amount)); }
    public Duration minus$Unit$(long amount) { return plus$Unit$(-amount); }
    public long to$Unit$() { return dividedBy(of$Unit$(1)); }
    public $Part$ to$Unit$Part() { return ($Part$) (to$Unit$() % $wrap$); }
    //# end

    public static Duration parse(CharSequence text) {
        Matcher parts = Pattern.compile("(?i)P(?:(-?\\d+)D)?(?:T(?:(-?\\d+)H)?(?:(-?\\d+)M)?(?:(-?[\\d.]+)S)?)?")
                .matcher(text);
        if (!parts.matches()) throw new DateTimeParseException("Text cannot be parsed to a Duration", text, 0);
        long[] seconds = {86_400, 3600, 60, 1};
        Duration sum = ZERO;
        for (int i = 0; i < seconds.length; i++) {
            BigDecimal count = parts.group(i + 1) == null ? BigDecimal.ZERO : new BigDecimal(parts.group(i + 1));
            sum = sum.plus(ofNanos(count.movePointRight(9).longValue()).multipliedBy(seconds[i]));
        }
        return sum;
    }

    public Duration plus(long amount, TemporalUnit unit) { return plus(of(amount, unit)); }
    public Duration minus(long amount, TemporalUnit unit) { return plus(-amount, unit); }
    public boolean isPositive() { return !isNegative() && !isZero(); }
    private BigDecimal exact() { return BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9)); }
    public long getSeconds() { return seconds; }
    public int getNano() { return nanos; }
    public boolean isZero() { return seconds == 0 && nanos == 0; }
    public boolean isNegative() { return seconds < 0; }
    public Duration negated() { return multipliedBy(-1); }
    public Duration abs() { return isNegative() ? negated() : this; }
    public Duration plus(Duration other) { return new Duration(seconds + other.seconds, nanos + other.nanos); }
    public Duration minus(Duration other) { return plus(other.negated()); }

    public Duration multipliedBy(long n) {
        return new Duration(seconds * n + n / BILLION * nanos, n % BILLION * nanos);
    }

    public Duration dividedBy(long n) { return ofNanos(toNanos() / n); }
    public long dividedBy(Duration other) { return exact().divideToIntegralValue(other.exact()).longValueExact(); }
    public Temporal addTo(Temporal x) { return x.plus(seconds, ChronoUnit.SECONDS).plus(nanos, ChronoUnit.NANOS); }
    public Temporal subtractFrom(Temporal x) { return negated().addTo(x); }

    public int compareTo(Duration other) {
        return seconds != other.seconds ? Long.compare(seconds, other.seconds) : nanos - other.nanos;
    }

    public boolean equals(Object other) { return other instanceof Duration && compareTo((Duration) other) == 0; }
    public int hashCode() { return Long.hashCode(seconds) + 51 * nanos; }

    public String toString() {
        BigDecimal rest = exact().remainder(BigDecimal.valueOf(60)).stripTrailingZeros();
        return "PT" + Period.part(toHours(), "H") + Period.part(toMinutesPart(), "M")
                + (rest.signum() != 0 || isZero() ? rest.toPlainString() + "S" : "");
    }
}
//# file Period
public final class Period implements TemporalAmount {
    private final int years, months, days;

    private Period(int years, int months, int days) {
        this.years = years;
        this.months = months;
        this.days = days;
    }

    public static Period of(int years, int months, int days) { return new Period(years, months, days); }
    public static Period ofYears(int years) { return of(years, 0, 0); }
    public static Period ofMonths(int months) { return of(0, months, 0); }
    public static Period ofWeeks(int weeks) { return ofDays(7 * weeks); }
    public static Period ofDays(int days) { return of(0, 0, days); }

    public static Period between(LocalDate start, LocalDate end) {
        int months = (int) start.until(end, ChronoUnit.MONTHS);
        return of(months / 12, months % 12, (int) (end.toEpochDay() - start.plusMonths(months).toEpochDay()));
    }

    static String part(long amount, String letter) { return amount == 0 ? "" : amount + letter; }
    public int getYears() { return years; }
    public int getMonths() { return months; }
    public int getDays() { return days; }
    public long toTotalMonths() { return 12L * years + months; }
    public boolean isNegative() { return (years | months | days) < 0; }
    public boolean isZero() { return (years | months | days) == 0; }
    public Temporal addTo(Temporal x) { return x.plus(toTotalMonths(), ChronoUnit.MONTHS).plus(days, ChronoUnit.DAYS); }
    public Temporal subtractFrom(Temporal x) { return of(-years, -months, -days).addTo(x); }
    public boolean equals(Object other) { return other instanceof Period && toString().equals(other.toString()); }
    public int hashCode() { return years + Integer.rotateLeft(months, 8) + Integer.rotateLeft(days, 16); }
    public String toString() { return isZero() ? "P0D" : "P" + part(years, "Y") + part(months, "M") + part(days, "D"); }
}
