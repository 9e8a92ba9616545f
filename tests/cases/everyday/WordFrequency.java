import java.util.*;
import java.util.stream.*;

public class WordFrequency {
    public static void main(String[] args) {
        String text = """
            It was the best of times, it was the worst of times,
            it was the age of wisdom, it was the age of foolishness;
            it was the epoch of belief -- it was the epoch of incredulity.
            """;
        Map<String, Integer> counts = new HashMap<>();
        for (String w : text.toLowerCase().replaceAll("[^a-z\\s]", "").split("\\s+")) counts.put(w, counts.getOrDefault(w, 0) + 1);
        System.out.println(counts);
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
            .limit(5)
            .forEach(e -> System.out.printf("%-8s %s%n", e.getKey(), "*".repeat(e.getValue())));
        Map<Integer, List<String>> byLength = counts.keySet().stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.toList()));
        byLength.forEach((k, v) -> System.out.println(k + " -> " + v));
        System.out.println(Collections.max(counts.entrySet(), Map.Entry.comparingByValue()));
    }
}
