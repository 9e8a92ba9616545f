package java.util;

import java.text.SimpleDateFormat;
import java.time.Instant;

public class Date implements Comparable<Date> {
    private long millis;

    public Date() { this(System.currentTimeMillis()); }
    public Date(long millis) { this.millis = millis; }

    public static Date from(Instant instant) { return new Date(instant.toEpochMilli()); }
    public Instant toInstant() { return Instant.ofEpochMilli(millis); }
    public long getTime() { return millis; }
    public void setTime(long millis) { this.millis = millis; }
    public boolean before(Date other) { return millis < other.millis; }
    public boolean after(Date other) { return millis > other.millis; }
    public int compareTo(Date other) { return Long.compare(millis, other.millis); }
    public boolean equals(Object other) { return other instanceof Date && millis == ((Date) other).millis; }
    public int hashCode() { return Long.hashCode(millis); }
    public String toString() { return new SimpleDateFormat("EEE MMM dd HH:mm:ss 'UTC' yyyy").format(this); }
}
