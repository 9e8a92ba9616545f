import java.util.*;
import java.util.stream.*;

public class StreamSlips {
    public static void main(String[] args) {
        List<String> words = List.of("a", "bb");
        List<Integer> lengths = words.stream()
            .map(w -> w.toUpperCase())
            .collect(Collectors.toList());
        int total = words.stream()
            .map(String::length)
            .sum();
        long n = words.stream()
            .filter(w -> w.length())
            .count();
        List<String> copy = words.stream().sorted();
    }
}
