package java.time.temporal;

import java.time.Duration;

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

    public Duration getDuration() { return Duration.ofNanos(nanos); }
    public long between(Temporal start, Temporal end) { return start.until(end, this); }
    public String toString() { return name().charAt(0) + name().substring(1).toLowerCase(); }
}
