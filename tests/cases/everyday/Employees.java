import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Employees {
    record Employee(String name, String dept, int age, double salary, List<String> skills) {
        Employee {
            Objects.requireNonNull(name, "name");
            skills = List.copyOf(skills);
        }
    }

    public static void main(String[] args) {
        List<Employee> staff = Arrays.asList(
            new Employee("Ann", "Engineering", 34, 120000, List.of("java", "sql")),
            new Employee("Raj", "Engineering", 28, 98000.5, List.of("rust", "java")),
            new Employee("Mia", "Sales", 45, 76000, List.of("excel")),
            new Employee("Tom", "HR", 51, 64000, List.of()),
            new Employee("Zoe", "Sales", 23, 52000, List.of("sql", "excel")));
        System.out.println(staff.stream().collect(Collectors.groupingBy(Employee::dept, Collectors.averagingDouble(Employee::salary))));
        System.out.println(staff.stream().collect(Collectors.groupingBy(Employee::dept,
            Collectors.collectingAndThen(Collectors.maxBy(Comparator.comparingInt(Employee::age)), o -> o.map(Employee::name).orElse("-")))));
        System.out.println(staff.stream().flatMap(e -> e.skills().stream()).collect(Collectors.groupingBy(Function.identity(), Collectors.counting())));
        System.out.println(staff.stream().mapToInt(Employee::age).summaryStatistics());
        System.out.println(staff.stream().sorted(Comparator.comparing(Employee::dept).thenComparing(Employee::salary, Comparator.reverseOrder()))
            .map(Employee::name).collect(Collectors.joining(", ", "[", "]")));
        Predicate<Employee> senior = e -> e.age() > 40;
        staff.stream().filter(senior.negate().and(e -> e.salary() < 6e4)).findAny().ifPresentOrElse(System.out::println, () -> System.out.println("none"));
    }
}
