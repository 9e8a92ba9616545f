import java.util.*;
import java.util.stream.*;

public class InvertedIndex {
    public static void main(String[] args) {
        List<String> docs = List.of("The sky is blue.", "The sun is bright today!", "The sun in the sky is bright.", "We can see the shining sun, the bright sun.");
        Set<String> stop = Set.of("the", "is", "in", "we", "can");
        Map<String, Map<Integer, Long>> index = IntStream.range(0, docs.size()).boxed()
            .flatMap(i -> Arrays.stream(docs.get(i).toLowerCase().split("\\P{L}+")).filter(w -> !stop.contains(w)).map(w -> Map.entry(w, i)))
            .collect(Collectors.groupingBy(Map.Entry::getKey, Collectors.groupingBy(Map.Entry::getValue, Collectors.counting())));
        System.out.println(index);
        Map<Integer, Double> score = new HashMap<>();
        for (String term : "bright sun moon".split(" "))
            index.getOrDefault(term, Map.of()).forEach((doc, tf) -> score.merge(doc, tf * Math.log10(4.0 / index.get(term).size()), Double::sum));
        LinkedHashMap<Integer, Double> ranked = score.entrySet().stream().sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (a, b) -> a, LinkedHashMap::new));
        System.out.println(ranked + " best " + ranked.firstEntry().getKey());
    }
}
