import java.util.*;
import java.util.stream.Collectors;

public class WordCount {
    public static void main(String[] args) {
        String[] words = "a b a".split(" ");
        Map<String, Integer> counts = Arrays.stream(words)
                .collect(Collectors.groupingBy(w -> w, Collectors.counting()));
        words.stream().forEach(System.out::println);
        List<Integer> sizes = Arrays.stream(words)
                .mapToInt(String::length)
                .collect(Collectors.toList());
        counts.forEach(e -> System.out.println(e));
        String joined = Arrays.stream(words).map(String::toUpperCase()).toString();
    }
}
