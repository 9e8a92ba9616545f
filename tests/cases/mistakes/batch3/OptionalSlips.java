import java.util.*;
import java.util.function.*;

public class OptionalSlips {
    public static void main(String[] args) {
        List<Integer> xs = List.of(3, 1);
        int max = xs.stream().max(Integer::compare);
        double mean = xs.stream().mapToInt(x -> x).average();
        int count = xs.stream().count();
        int[] array = xs.toArray();
        Function<Integer, Integer> twice = x -> x * 2;
        System.out.println(twice(4));
        Object f = () -> 1;
        Supplier<String> s = x -> "s";
        xs.forEach(System.out::printLine);
        List<Integer> ys = Arrays.asList(new int[] {1, 2});
    }
}
