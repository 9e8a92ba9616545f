import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class Voting {
    public static void main(String[] args) {
        Random r = new Random(1848);
        List<List<String>> ballots = new ArrayList<>();
        for (int i = 0; i < 201; i++) {
            List<String> b = new LinkedList<>(List.of("Ada", "Grace", "Edsger", "Donald"));
            Collections.shuffle(b, r);
            ballots.add(b);
        }
        while (true) {
            ConcurrentHashMap<String, AtomicInteger> tally = new ConcurrentHashMap<>();
            ballots.parallelStream().map(b -> b.get(0)).forEach(n -> tally.computeIfAbsent(n, k -> new AtomicInteger()).incrementAndGet());
            System.out.println(new TreeMap<>(tally));
            if (tally.values().stream().anyMatch(v -> v.get() * 2 > ballots.size())) break;
            String last = Collections.min(new TreeSet<>(tally.keySet()), Comparator.comparing(n -> tally.get(n).intValue()));
            ballots.forEach(b -> b.remove(last));
        }
    }
}
