import java.util.*;
import java.util.stream.*;

public class StreamTotals {
    record Sale(String item, double price) {}

    public static void main(String[] args) {
        List<Sale> sales = List.of(new Sale("tea", 2.5));
        int total = sales.stream().mapToInt(s -> s.price()).sum();
        List<String> items = sales.stream().map(Sale::getItem).toList();
        Sale first = sales.stream().findFirst();
        Set<String> unique = sales.stream().map(s -> { s.item(); }).collect(Collectors.toSet());
        List<Integer> numbers = IntStream.range(0, 3).toList();
        sales.stream().sorted(Sale::price).forEach(System.out::println);
        sales.stream().collect(Collectors.toList);
    }
}
