import java.util.*;

public class MarkovText {
    public static void main(String[] args) {
        String[] words = "the cat sat on the mat and the cat ate the rat and the rat ran on the wall".split("\\W+");
        Map<List<String>, List<String>> next = new HashMap<>();
        for (int i = 2; i < words.length; i++) next.computeIfAbsent(Arrays.asList(words[i - 2], words[i - 1]), k -> new ArrayList<>()).add(words[i]);
        System.out.println(next.keySet());
        Random r = new Random("seed".hashCode());
        LinkedList<String> out = new LinkedList<>(List.of("the", "cat"));
        for (List<String> options; out.size() < 20 && (options = next.get(out.subList(out.size() - 2, out.size()))) != null; ) out.add(options.get(r.nextInt(options.size())));
        System.out.println(String.join(" ", out));
    }
}
