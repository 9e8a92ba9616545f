import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.function.*;

/** Dates, times and amounts, and the small codecs. */
public class LibraryTime {
    static void show(Supplier<Object> action) {
        try {
            System.out.println(action.get());
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        LocalDate base = LocalDate.of(2024, 1, 31);
        for (int days : new int[] {-45290, -8766, -366, -31, 0, 29, 30, 60, 335, 27788}) {
            LocalDate date = base.plusDays(days);
            System.out.println(date + " " + date.getDayOfWeek() + " " + date.getDayOfYear() + " " + date.toEpochDay() + " " + date.plusMonths(1) + " "
                    + date.minusYears(1) + " " + Period.between(base, date) + " " + ChronoUnit.MONTHS.between(base, date) + " "
                    + ChronoUnit.WEEKS.between(base, date) + " " + date.hashCode());
        }
        LocalDateTime start = LocalDateTime.of(2023, Month.DECEMBER, 31, 22, 5, 9), end = start.plusHours(27).plusMinutes(70);
        show(() -> end + " " + Duration.between(start, end) + " " + Duration.between(end, start).toMinutes());
        show(() -> start.format(DateTimeFormatter.ofPattern("EEEE, MMM d yy 'at' hh:mm a")));
        show(() -> LocalDate.parse("05 March 2021", DateTimeFormatter.ofPattern("dd MMMM yyyy")) + " " + LocalTime.parse("09:30").minusHours(10));
        show(() -> start.withHour(1).toLocalTime().format(DateTimeFormatter.ISO_LOCAL_TIME));
        show(() -> Duration.ofMillis(-1500) + " " + Duration.ofSeconds(3725).toMinutesPart() + " " + Duration.ofDays(2) + " " + Duration.ZERO);
        show(() -> Instant.ofEpochMilli(1_700_000_000_123L).plusSeconds(40) + " " + Instant.EPOCH + " " + Instant.parse("2020-01-01T00:00:00Z").toEpochMilli());
        show(() -> start.atZone(ZoneId.of("UTC")) + " " + start.atOffset(ZoneOffset.of("-05:30")).withOffsetSameInstant(ZoneOffset.ofHours(9))
                + " " + Duration.between(start.atZone(ZoneOffset.of("+0100")), end.atZone(ZoneOffset.UTC)) + " " + start.toEpochSecond(ZoneOffset.UTC));
        show(() -> Instant.parse("2021-06-01T08:00:00.5Z") + " " + LocalTime.parse("01:02:03.000456").format(DateTimeFormatter.ISO_LOCAL_TIME)
                + " " + LocalTime.of(1, 2, 3, 450_000_000).format(DateTimeFormatter.ofPattern("ss.SS")) + " " + LocalTime.NOON.format(DateTimeFormatter.ISO_TIME));
        show(() -> LocalDate.of(2023, 2, 29));
        show(() -> LocalDate.of(2023, 4, 31));
        show(() -> LocalDate.parse("2023-13-01"));
        show(() -> LocalDate.parse("2023/01/01"));
        show(() -> LocalTime.of(24, 0));
        for (String text : new String[] {"", "f", "fo", "foo", "foob?>"}) {
            String encoded = Base64.getEncoder().encodeToString(text.getBytes());
            System.out.println(encoded + " " + new String(Base64.getDecoder().decode(encoded)) + " " + HexFormat.of().formatHex(text.getBytes()));
        }
        java.nio.ByteBuffer buffer = java.nio.ByteBuffer.allocate(16).putInt(-2).order(java.nio.ByteOrder.LITTLE_ENDIAN).putDouble(1.5).flip();
        show(() -> buffer + " " + buffer.getInt() + " " + buffer.getDouble() + Arrays.toString(buffer.array()));
        show(buffer::get);
        for (String algorithm : new String[] {"MD5", "SHA-1", "SHA-256"}) {
            for (int length : new int[] {0, 55, 56, 130}) {
                byte[] digest = java.security.MessageDigest.getInstance(algorithm).digest("x".repeat(length).getBytes());
                System.out.println(HexFormat.of().formatHex(digest));
            }
        }
        show(() -> base.with(TemporalAdjusters.next(DayOfWeek.WEDNESDAY)) + " " + base.with(TemporalAdjusters.dayOfWeekInMonth(2, DayOfWeek.MONDAY))
                + " " + base.with(TemporalAdjusters.lastInMonth(DayOfWeek.FRIDAY)) + " " + YearMonth.from(base).plusMonths(1).atEndOfMonth()
                + " " + start.truncatedTo(ChronoUnit.HOURS) + " " + Month.MAY.getDisplayName(TextStyle.FULL, Locale.ENGLISH));
        show(() -> UUID.fromString("123e4567-e89b-12d3-a456-426614174000") + " " + new UUID(1, -1));
    }
}
