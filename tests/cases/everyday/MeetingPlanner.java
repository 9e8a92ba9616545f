import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.*;

public class MeetingPlanner {
    record Meeting(String title, LocalTime start, Duration length) {
        LocalTime end() { return start.plus(length); }
    }

    public static void main(String[] args) {
        List<Meeting> all = new ArrayList<>(List.of(new Meeting("standup", LocalTime.of(9, 0), Duration.ofMinutes(15)),
            new Meeting("design", LocalTime.parse("09:10"), Duration.parse("PT1H30M")), new Meeting("lunch", LocalTime.NOON, Duration.ofHours(1))));
        all.sort(Comparator.comparing(Meeting::end));
        LocalTime free = LocalTime.MIN;
        for (Meeting m : all) {
            boolean fits = !m.start().isBefore(free);
            System.out.println(m + (fits ? " ends " + m.end().format(DateTimeFormatter.ofPattern("h:mm a")) : " clashes"));
            if (fits) free = m.end();
        }
        LocalDate born = LocalDate.of(1999, Month.AUGUST, 31), today = LocalDate.of(2025, 2, 28);
        System.out.println(Period.between(born, today).getYears() + " years, " + ChronoUnit.DAYS.between(born, today) + " days");
        System.out.println(today.datesUntil(today.plusWeeks(2)).filter(d -> d.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0).count());
    }
}
