import java.util.*;
import java.util.function.Function;
import java.util.stream.*;

public class TablePrinter {
    record Column<T>(String title, Function<T, ?> cell) {}
    record City(String name, int population, double area) {}

    @SafeVarargs
    static <T> void print(List<T> rows, Column<T>... columns) {
        List<List<String>> cells = Stream.concat(Stream.of(Stream.of(columns).map(Column::title).toList()),
            rows.stream().map(r -> Stream.of(columns).map(c -> Objects.toString(c.cell().apply(r), "")).toList())).toList();
        int[] width = IntStream.range(0, columns.length).map(i -> cells.stream().mapToInt(r -> r.get(i).length()).max().orElse(0)).toArray();
        String rule = Arrays.stream(width).mapToObj(w -> String.join("", Collections.nCopies(w + 2, "-"))).collect(Collectors.joining("+", "+", "+"));
        String format = Arrays.stream(width).mapToObj(w -> " %" + w + "s ").collect(Collectors.joining("|", "|", "|%n"));
        for (List<String> row : cells) {
            System.out.println(rule);
            System.out.printf(format, row.toArray());
        }
    }

    public static void main(String[] args) {
        print(List.of(new City("Oslo", 709_037, 454), new City("Singapore", 5_917_600, 734.3)), new Column<>("City", City::name),
            new Column<>("People", c -> "%,d".formatted(c.population())), new Column<City>("Density", c -> (float) (c.population() / c.area())));
    }
}
