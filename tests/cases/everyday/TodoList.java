import java.time.LocalDate;
import java.time.format.*;
import java.util.*;
import java.util.stream.Collectors;

public class TodoList {
    enum Priority { HIGH, MEDIUM, LOW }

    record Task(String title, Priority priority, LocalDate due, Set<String> tags) {
        static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("d/M/yyyy");

        static Task parse(String line) {
            String[] f = line.split("\\s*\\|\\s*");
            return new Task(f[0], Priority.valueOf(f[1]), f[2].equals("-") ? null : LocalDate.parse(f[2], FORMAT), new TreeSet<>(Arrays.asList(f).subList(3, f.length)));
        }
    }

    public static void main(String[] args) {
        List<Task> tasks = new ArrayList<>();
        for (String line : List.of("Taxes | HIGH | 15/4/2025 | money | home", "Read | LOW | -", "Dentist | HIGH | 3/1/2025 | health", "Trip | LOW | 31/2/2025", "Oops | LOW | soon")) {
            try { tasks.add(Task.parse(line)); } catch (DateTimeParseException e) { System.out.println(e.getMessage()); }
        }
        tasks.sort(Comparator.comparing(Task::priority).thenComparing(Task::due, Comparator.nullsLast(Comparator.naturalOrder())));
        tasks.forEach(System.out::println);
        System.out.println("" + tasks.stream().filter(t -> t.due() != null).collect(Collectors.groupingBy(t -> t.due().getMonth(), TreeMap::new, Collectors.counting())));
    }
}
