package java.time;

import java.time.chrono.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.*;
import java.util.stream.Stream;

//# file Moment
/** What the temporal classes share. */
final class Moment {
    static final long DAY = 86_400;

    private Moment() {}

    /** The time since the start of 1970, or since midnight. */
    static Duration offset(Temporal x) {
        if (x instanceof Instant) return ((Instant) x).offset;
        if (x instanceof ZonedDateTime) return ((ZonedDateTime) x).toInstant().offset;
        if (x instanceof OffsetDateTime) return ((OffsetDateTime) x).toInstant().offset;
        if (x instanceof LocalTime) return ((LocalTime) x).offset;
        if (x instanceof LocalDate) return Duration.ofSeconds(DAY * ((LocalDate) x).toEpochDay(), 0);
        return offset(((LocalDateTime) x).date).plus(((LocalDateTime) x).time.offset);
    }

    static int monthsIn(TemporalUnit unit) { return unit == ChronoUnit.YEARS ? 12 : unit == ChronoUnit.MONTHS ? 1 : 0; }
}
//# each t:Parent:Other:pattern:field in Instant:Temporal,~Comparable<Instant>:Instant::
//# and LocalDate:ChronoLocalDate::ISO_LOCAL_DATE:.date
//# and LocalTime:Temporal,~Comparable<LocalTime>:LocalTime:ISO_LOCAL_TIME:.time
//# and LocalDateTime:ChronoLocalDateTime<LocalDate>:ChronoLocalDateTime<?>:ISO_LOCAL_DATE_TIME:
//# file $t$
public final class $t$ implements $Parent$ {
    //# only Instant
    public static final Instant EPOCH = ofEpochSecond(0);

    final Duration offset;

    Instant(Duration offset) { this.offset = offset; }

    public static Instant now() { return ofEpochMilli(System.currentTimeMillis()); }
    public static Instant ofEpochMilli(long millis) { return new Instant(Duration.ofMillis(millis)); }
    public static Instant ofEpochSecond(long seconds) { return new Instant(Duration.ofSeconds(seconds)); }

    public static Instant parse(CharSequence text) {
        return new Instant(Moment.offset(LocalDateTime.parse(text.toString().replace("Z", ""))));
    }

    public long toEpochMilli() { return offset.toMillis(); }
    public int getNano() { return offset.getNano(); }
    public ZonedDateTime atZone(ZoneId zone) { return ZonedDateTime.ofInstant(this, zone); }
    public OffsetDateTime atOffset(ZoneOffset zone) { return OffsetDateTime.ofInstant(this, zone); }
    public long getEpochSecond() { return offset.getSeconds(); }
    public Instant plus(long amount, TemporalUnit unit) { return new Instant(offset.plus(Duration.of(amount, unit))); }
    public int hashCode() { return offset.hashCode(); }

    public String toString() {
        return LocalDateTime.at(offset) + (offset.getSeconds() % 60 == 0 && offset.getNano() == 0 ? ":00Z" : "Z");
    }
    //# end
    //# only LocalDate
    public static final LocalDate EPOCH = of(1970, 1, 1), MIN = of(-999_999_999, 1, 1), MAX = of(999_999_999, 12, 31);

    private final int year, month, day;

    private LocalDate(int year, int month, int day) {
        this.year = year;
        this.month = month;
        this.day = day;
    }

    public static LocalDate now() { return LocalDateTime.now().date; }
    public static LocalDate of(int year, Month month, int day) { return of(year, month.getValue(), day); }
    public static LocalDate ofYearDay(int year, int day) { return of(year, 1, 1).plusDays(day - 1); }

    public static LocalDate of(int year, int month, int day) {
        DateTimeException.check("MonthOfYear", month, 1, 12);
        LocalDate date = new LocalDate(year, month, DateTimeException.check("DayOfMonth", day, 1, 31));
        if (day <= date.lengthOfMonth()) return date;
        throw new DateTimeException(day == 29 ? "Invalid date 'February 29' as '" + year + "' is not a leap year"
                : "Invalid date '" + date.getMonth() + " " + day + "'");
    }

    /** Counts in years that start in March, so that the leap day comes last. */
    private static long firstOfMarch(long year) {
        return 365 * year + Math.floorDiv(year, 4) - Math.floorDiv(year, 100) + Math.floorDiv(year, 400) - 719_468;
    }

    public long toEpochDay() {
        return firstOfMarch(month < 3 ? year - 1 : year) + (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    }

    public static LocalDate ofEpochDay(long epochDay) {
        int year = (int) (epochDay / 365.2425) + 1972;
        while (firstOfMarch(year) > epochDay) year--;
        int day = (int) (epochDay - firstOfMarch(year)), month = (5 * day + 2) / 153;
        return new LocalDate(year + month / 10, (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1);
    }

    private LocalDate clipped(int year, int month) {
        return of(year, month, Math.min(day, of(year, month, 1).lengthOfMonth()));
    }

    private long monthCount() { return 12L * year + month - 1; }
    public int getYear() { return year; }
    public int getMonthValue() { return month; }
    public Month getMonth() { return Month.of(month); }
    public int getDayOfMonth() { return day; }
    public int getDayOfYear() { return (int) (toEpochDay() - of(year, 1, 1).toEpochDay()) + 1; }
    public DayOfWeek getDayOfWeek() { return DayOfWeek.THURSDAY.plus(toEpochDay()); }
    public boolean isLeapYear() { return Year.isLeap(year); }
    public int lengthOfMonth() { return getMonth().length(isLeapYear()); }
    public int lengthOfYear() { return isLeapYear() ? 366 : 365; }
    public LocalDate withYear(int year) { return clipped(year, month); }
    public LocalDate withMonth(int month) { return clipped(year, month); }
    public LocalDate withDayOfMonth(int day) { return of(year, month, day); }
    public LocalDate withDayOfYear(int day) { return ofYearDay(year, day); }
    public LocalDate with(TemporalAdjuster adjuster) { return (LocalDate) adjuster.adjustInto(this); }
    public LocalDateTime atTime(int hour, int minute, int second) { return atTime(LocalTime.of(hour, minute, second)); }
    public LocalDateTime atTime(LocalTime time) { return LocalDateTime.of(this, time); }
    public LocalDateTime atTime(int hour, int minute) { return atTime(LocalTime.of(hour, minute)); }
    public LocalDateTime atStartOfDay() { return atTime(0, 0); }
    public ZonedDateTime atStartOfDay(ZoneId zone) { return atStartOfDay().atZone(zone); }
    public Period until(ChronoLocalDate end) { return Period.between(this, (LocalDate) end); }

    public Stream<LocalDate> datesUntil(LocalDate end) {
        return Stream.iterate(this, end::isAfter, date -> date.plusDays(1));
    }

    public int hashCode() { return year & ~0x7ff ^ (year << 11) + (month << 6) + day; }
    public String toString() { return String.format("%04d-%02d-%02d", year, month, day); }

    public LocalDate plus(long amount, TemporalUnit unit) {
        if (Moment.monthsIn(unit) == 0) {
            return ofEpochDay(toEpochDay() + amount * unit.getDuration().getSeconds() / Moment.DAY);
        }
        long months = monthCount() + amount * Moment.monthsIn(unit);
        return clipped((int) Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1);
    }

    public int compareTo(ChronoLocalDate other) {
        LocalDate that = (LocalDate) other;
        return year != that.year ? year - that.year : month != that.month ? month - that.month : day - that.day;
    }
    //# end
    //# only LocalTime
    public static final LocalTime MIDNIGHT = of(0, 0), NOON = of(12, 0), MIN = MIDNIGHT;
    public static final LocalTime MAX = of(23, 59, 59, 999_999_999);

    final Duration offset;

    LocalTime(Duration offset) {
        this.offset = Duration.ofSeconds(Math.floorMod(offset.getSeconds(), Moment.DAY), offset.getNano());
    }

    public static LocalTime now() { return LocalDateTime.now().time; }
    public static LocalTime of(int hour, int minute) { return of(hour, minute, 0); }
    public static LocalTime of(int hour, int minute, int second) { return of(hour, minute, second, 0); }
    public static LocalTime ofSecondOfDay(long seconds) { return new LocalTime(Duration.ofSeconds(seconds)); }

    public static LocalTime of(int hour, int minute, int second, int nano) {
        return new LocalTime(Duration.ofSeconds(3600 * DateTimeException.check("HourOfDay", hour, 0, 23)
                + 60 * DateTimeException.check("MinuteOfHour", minute, 0, 59)
                + DateTimeException.check("SecondOfMinute", second, 0, 59), nano));
    }

    public int toSecondOfDay() { return (int) offset.getSeconds(); }
    public int getHour() { return toSecondOfDay() / 3600; }
    public int getMinute() { return toSecondOfDay() / 60 % 60; }
    public int getSecond() { return toSecondOfDay() % 60; }
    public int getNano() { return offset.getNano(); }

    public LocalTime plus(long amount, TemporalUnit unit) {
        return new LocalTime(offset.plus(Duration.of(amount, unit)));
    }

    public int hashCode() { return Long.hashCode(toSecondOfDay() * Duration.BILLION + getNano()); }

    public String toString() {
        String text = String.format("%02d:%02d:%02d.%09d", getHour(), getMinute(), getSecond(), getNano());
        int nano = getNano();
        return text.substring(0, nano % 1000 != 0 ? 18 : nano % 1_000_000 != 0 ? 15 : nano != 0 ? 12
                : getSecond() != 0 ? 8 : 5);
    }
    //# end
    //# only LocalDateTime
    final LocalDate date;
    final LocalTime time;

    private LocalDateTime(LocalDate date, LocalTime time) {
        this.date = date;
        this.time = time;
    }

    static LocalDateTime at(Duration offset) {
        return of(LocalDate.ofEpochDay(Math.floorDiv(offset.getSeconds(), Moment.DAY)), new LocalTime(offset));
    }

    public static LocalDateTime now() { return at(Instant.now().offset); }
    public static LocalDateTime of(LocalDate date, LocalTime time) { return new LocalDateTime(date, time); }
    //# each MonthType in int Month

    public static LocalDateTime of(int year, $MonthType$ month, int day, int hour, int minute) {
        return of(year, month, day, hour, minute, 0);
    }

    public static LocalDateTime of(int year, $MonthType$ month, int day, int hour, int minute, int second) {
        return of(LocalDate.of(year, month, day), LocalTime.of(hour, minute, second));
    }
    //# end

    public LocalDateTime with(TemporalAdjuster adjuster) { return of(date.with(adjuster), time); }
    //# each Field in Year Month DayOfMonth
    public LocalDateTime with$Field$(int value) { return of(date.with$Field$(value), time); }
    //# end
    public static LocalDateTime ofInstant(Instant at, ZoneId zone) { return at(at.offset.plusSeconds(zone.seconds)); }
    public Instant toInstant(ZoneOffset zone) { return new Instant(Moment.offset(this).minusSeconds(zone.seconds)); }
    public long toEpochSecond(ZoneOffset zone) { return toInstant(zone).getEpochSecond(); }
    public ZonedDateTime atZone(ZoneId zone) { return ZonedDateTime.of(this, zone); }
    public OffsetDateTime atOffset(ZoneOffset zone) { return OffsetDateTime.of(this, zone); }
    public LocalDate toLocalDate() { return date; }
    public LocalTime toLocalTime() { return time; }
    //# each Type:Field:part in int:Year:date int:MonthValue:date Month:Month:date int:DayOfMonth:date
    //# and int:DayOfYear:date
    //# and DayOfWeek:DayOfWeek:date int:Hour:time int:Minute:time int:Second:time int:Nano:time
    public $Type$ get$Field$() { return $part$.get$Field$(); }
    //# end
    public int hashCode() { return date.hashCode() ^ time.hashCode(); }
    public String toString() { return date + "T" + time; }

    public LocalDateTime plus(long amount, TemporalUnit unit) {
        return Moment.monthsIn(unit) > 0 ? of(date.plus(amount, unit), time)
                : at(Moment.offset(this).plus(Duration.of(amount, unit)));
    }
    //# end

    public $t$ minus(long amount, TemporalUnit unit) { return plus(-amount, unit); }
    public $t$ plus(TemporalAmount amount) { return ($t$) amount.addTo(this); }
    public $t$ minus(TemporalAmount amount) { return ($t$) amount.subtractFrom(this); }
    public boolean equals(Object other) { return other instanceof $t$ && compareTo(($t$) other) == 0; }
    //# each Unit:UNIT:types in Years:YEARS:LocalDate~LocalDateTime Months:MONTHS:LocalDate~LocalDateTime
    //# and Weeks:WEEKS:LocalDate~LocalDateTime Days:DAYS:LocalDate~LocalDateTime Hours:HOURS:LocalTime~LocalDateTime
    //# and Minutes:MINUTES:LocalTime~LocalDateTime Seconds:SECONDS:LocalTime~LocalDateTime~Instant
    //# and Millis:MILLIS:Instant
    //# and Nanos:NANOS:LocalTime~LocalDateTime~Instant
    //# only $types$
    public $t$ plus$Unit$(long amount) { return plus(amount, ChronoUnit.$UNIT$); }
    public $t$ minus$Unit$(long amount) { return plus$Unit$(-amount); }
    //# end
    //# end
    //# only LocalTime LocalDateTime
    //# each Field in Hour Minute Second Nano
    public $t$ with$Field$(int value) { return plus$Field$s(value - get$Field$()); }
    //# end
    //# end
    //# only Instant LocalTime LocalDateTime
    public $t$ truncatedTo(TemporalUnit unit) {
        return minus(Math.floorMod(Moment.offset(this).toNanos(), unit.getDuration().toNanos()), ChronoUnit.NANOS);
    }

    //# end
    //# only Instant LocalTime
    public boolean isBefore($t$ other) { return compareTo(other) < 0; }
    public boolean isAfter($t$ other) { return compareTo(other) > 0; }
    //# end
    //# only Instant LocalTime LocalDateTime
    public int compareTo($Other$ other) { return Integer.signum(Moment.offset(this).compareTo(Moment.offset(other))); }
    //# end
    //# only LocalDate LocalTime LocalDateTime
    public String format(DateTimeFormatter formatter) { return formatter.format(this); }
    public static $t$ parse(CharSequence text) { return parse(text, DateTimeFormatter.$pattern$); }

    public static $t$ parse(CharSequence text, DateTimeFormatter formatter) {
        LocalDateTime parsed = (LocalDateTime) formatter.parse(text);
        return parsed$field$;
    }
    //# end

    public long until(Temporal end, TemporalUnit unit) {
        //# only LocalDate
        if (Moment.monthsIn(unit) > 0) {
            LocalDate last = (LocalDate) end;
            return (32 * (last.monthCount() - monthCount()) + last.day - day) / 32 / Moment.monthsIn(unit);
        }
        //# end
        //# only LocalDateTime
        if (Moment.monthsIn(unit) > 0) return date.until(((LocalDateTime) end).date, unit);
        //# end
        return Duration.between(this, end).dividedBy(unit.getDuration());
    }
}
//# end
