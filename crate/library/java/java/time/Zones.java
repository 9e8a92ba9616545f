package java.time;

import java.time.format.DateTimeFormatter;
import java.time.temporal.*;

//# file ZoneId
/** Only zones with a fixed offset: there is no database of regions. */
public class ZoneId {
    private final String id;
    final int seconds;

    ZoneId(String id, int seconds) {
        this.id = id;
        this.seconds = seconds;
    }

    public static ZoneId systemDefault() { return of("UTC"); }

    public static ZoneId of(String id) {
        if (id.equals("UTC") || id.equals("GMT")) return new ZoneId(id, 0);
        if (id.matches("Z|[-+].*")) return ZoneOffset.of(id);
        throw new DateTimeException("deoptscope's class library has no rules for the time zone " + id);
    }

    public String getId() { return id; }
    public String toString() { return id; }
    public boolean equals(Object other) { return other instanceof ZoneId && id.equals(((ZoneId) other).id); }
    public int hashCode() { return id.hashCode(); }
}
//# file ZoneOffset
public final class ZoneOffset extends ZoneId {
    public static final ZoneOffset UTC = ofHours(0);

    private ZoneOffset(int seconds) {
        super(seconds == 0 ? "Z" : (seconds < 0 ? "-" : "+") + LocalTime.ofSecondOfDay(Math.abs(seconds)), seconds);
    }

    public static ZoneOffset ofTotalSeconds(int seconds) { return new ZoneOffset(seconds); }
    public static ZoneOffset ofHours(int hours) { return ofHoursMinutes(hours, 0); }

    public static ZoneOffset ofHoursMinutes(int hours, int minutes) {
        return new ZoneOffset(3600 * hours + 60 * minutes);
    }

    public int getTotalSeconds() { return seconds; }

    public static ZoneOffset of(String id) {
        if (id.equals("Z")) return UTC;
        String[] parts = id.split(":|(?<=\\d\\d)(?=\\d)");
        int minutes = parts.length > 1 ? Integer.parseInt(parts[1]) : 0;
        return ofHoursMinutes(Integer.parseInt(parts[0]), id.startsWith("-") ? -minutes : minutes);
    }
}
//# each t:Zone:Same in ZonedDateTime:ZoneId:Zone OffsetDateTime:ZoneOffset:Offset
//# file $t$
public final class $t$ implements Temporal {
    private final LocalDateTime local;
    private final ZoneId zone;

    private $t$(LocalDateTime local, ZoneId zone) {
        this.local = local;
        this.zone = zone;
    }

    public static $t$ of(LocalDateTime local, $Zone$ zone) { return new $t$(local, zone); }
    public static $t$ now() { return now(ZoneId.systemDefault()); }
    public static $t$ now(ZoneId zone) { return ofInstant(Instant.now(), zone); }
    public static $t$ ofInstant(Instant at, ZoneId zone) { return new $t$(LocalDateTime.ofInstant(at, zone), zone); }
    public $t$ with$Same$SameInstant($Zone$ other) { return ofInstant(toInstant(), other); }
    public ZoneOffset getOffset() { return ZoneOffset.ofTotalSeconds(zone.seconds); }
    public Instant toInstant() { return local.toInstant(getOffset()); }
    public long toEpochSecond() { return toInstant().getEpochSecond(); }
    public LocalDateTime toLocalDateTime() { return local; }
    //# each Type:name in LocalDate:toLocalDate LocalTime:toLocalTime int:getYear int:getMonthValue int:getDayOfMonth
    //# and DayOfWeek:getDayOfWeek int:getHour int:getMinute
    public $Type$ $name$() { return local.$name$(); }
    //# end
    //# each Unit in Days Hours Minutes
    public $t$ plus$Unit$(long amount) { return new $t$(local.plus$Unit$(amount), zone); }
    //# end
    public $t$ plus(long amount, TemporalUnit unit) { return new $t$(local.plus(amount, unit), zone); }
    public long until(Temporal end, TemporalUnit unit) { return toInstant().until((($t$) end).toInstant(), unit); }
    public String format(DateTimeFormatter formatter) { return local.format(formatter); }
    public boolean equals(Object other) { return other instanceof $t$ && toString().equals(other.toString()); }
    public int hashCode() { return toString().hashCode(); }

    public String toString() {
        //# only ZonedDateTime
        if (!(zone instanceof ZoneOffset)) return local.toString() + getOffset() + "[" + zone + "]";
        //# end
        return local.toString() + getOffset();
    }
}
//# end
