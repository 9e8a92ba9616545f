import java.util.*;
import java.util.stream.*;

public class TopologicalSort {
    static <T> List<T> sort(Map<T, ? extends Collection<T>> deps) {
        Map<T, Integer> degree = new LinkedHashMap<>();
        deps.forEach((k, vs) -> { degree.putIfAbsent(k, 0); vs.forEach(v -> degree.merge(v, 1, Integer::sum)); });
        Deque<T> ready = degree.entrySet().stream().filter(e -> e.getValue() == 0).map(Map.Entry::getKey).collect(Collectors.toCollection(ArrayDeque::new));
        List<T> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            T t = ready.pollFirst();
            order.addFirst(t);
            if (deps.containsKey(t)) for (T v : deps.get(t)) if (degree.compute(v, (k, d) -> d - 1) == 0) ready.offerLast(v);
        }
        if (order.size() < degree.size()) {
            degree.keySet().removeAll(order);
            throw new IllegalStateException("cycle among " + degree.keySet());
        }
        return Collections.unmodifiableList(order);
    }

    public static void main(String[] args) {
        Map<String, Set<String>> deps = new HashMap<>() {{
            put("app", new HashSet<>(List.of("http", "db", "log")));
            put("http", new HashSet<>(List.of("log", "tls")));
            put("db", new HashSet<>(List.of("log")));
        }};
        System.out.println(sort(deps));
        deps.put("tls", Collections.singleton("http"));
        try { sort(deps); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
    }
}
