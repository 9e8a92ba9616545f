import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.*;

public class HotelBooking {
    record Stay(String guest, LocalDate from, LocalDate to) {
        Stay {
            if (!from.isBefore(to)) throw new IllegalArgumentException("empty stay " + from + ".." + to);
        }
        long nights() { return from.until(to, ChronoUnit.DAYS); }
    }

    private final NavigableMap<LocalDate, Stay> calendar = new TreeMap<>();

    boolean book(Stay s) {
        Map.Entry<LocalDate, Stay> before = calendar.lowerEntry(s.to());
        if (before != null && before.getValue().to().isAfter(s.from())) return false;
        calendar.put(s.from(), s);
        return true;
    }

    public static void main(String[] args) {
        HotelBooking room = new HotelBooking();
        LocalDate d = LocalDate.of(2025, 12, 28);
        int[][] wishes = {{0, 5}, {3, 7}, {5, 6}, {9, 9}};
        for (int[] w : wishes) {
            try {
                Stay s = new Stay("guest" + w[0], d.plusDays(w[0]), d.plusDays(w[1]));
                System.out.println(s.from().format(DateTimeFormatter.ofPattern("EEE dd MMM yyyy", Locale.ENGLISH)) + " x" + s.nights() + " " + room.book(s));
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
        System.out.println(room.calendar.values());
    }
}
