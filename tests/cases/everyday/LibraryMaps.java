import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Seeded operations on every map and set, with the order of iteration in the digest. */
public class LibraryMaps {
    enum Colour { RED, GREEN, BLUE, BLACK }

    static void churn(String name, Map<Object, Integer> map, Function<Random, Object> keys) {
        Random random = new Random(7);
        long digest = 0;
        for (int i = 0; i < 600; i++) {
            Object key = keys.apply(random), result;
            int n = i;
            result = switch (random.nextInt(9)) {
                case 0, 1 -> map.put(key, n);
                case 2 -> map.remove(key);
                case 3 -> map.merge(key, n, (a, b) -> a % 5 == 0 ? null : a + b);
                case 4 -> map.computeIfAbsent(key, k -> n);
                case 5 -> map.compute(key, (k, v) -> n % 7 == 0 ? null : n);
                case 6 -> map.putIfAbsent(key, n);
                case 7 -> map.computeIfPresent(key, (k, v) -> v + 1);
                default -> map.getOrDefault(key, -1);
            };
            digest = digest * 31 + Objects.hashCode(result) + (i % 10 == 0 ? map.toString().hashCode() : 0);
        }
        map.values().removeIf(v -> v % 3 == 0);
        System.out.println(name + " " + digest + " " + map.size() + " " + map.hashCode() + " " + new HashSet<>(map.keySet()).toString().hashCode()
                + " " + new HashMap<>(map).toString().hashCode());
    }

    static void show(Supplier<Object> action) {
        try {
            System.out.println(action.get());
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        List<Function<Random, Object>> kinds = List.of(r -> r.nextInt(1000) - 200, r -> "k" + r.nextInt(150), r -> r.nextInt(90) / 7.0);
        for (var keys : kinds) {
            churn("hash", new HashMap<>(), keys);
            churn("sized", new HashMap<>(3, 1.5f), keys);
            churn("linked", new LinkedHashMap<>(), keys);
            churn("access", new LinkedHashMap<>(16, 0.75f, true), keys);
            churn("tree", new TreeMap<>(), keys);
            churn("table", new Hashtable<>(), keys);
            churn("concurrent", new ConcurrentHashMap<>(), keys);
        }
        TreeMap<Integer, String> tree = new TreeMap<>();
        for (int i = 0; i < 20; i++) tree.put(i * 5, "v" + i);
        for (NavigableMap<Integer, String> view : List.of(tree, tree.descendingMap(), tree.subMap(10, false, 60, true),
                tree.descendingMap().headMap(50, true), tree.tailMap(96, true), tree.headMap(30, false).descendingMap())) {
            System.out.println(view.keySet() + " " + view.size() + " " + view.firstEntry() + " " + view.lastEntry());
            for (int k : new int[] {-1, 10, 33, 60, 200}) {
                System.out.print(view.lowerKey(k) + "/" + view.floorKey(k) + "/" + view.ceilingKey(k) + "/" + view.higherKey(k) + " ");
            }
            System.out.println();
        }
        tree.subMap(20, 70).clear();
        show(() -> tree.pollFirstEntry() + " " + tree.pollLastEntry() + " " + tree + tree.descendingKeySet());
        show(() -> tree.headMap(50).put(60, ""));
        show(() -> tree.subMap(5, 1));
        show(() -> new TreeMap<>().firstKey());
        show(() -> tree.put(null, ""));
        TreeSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Collections.addAll(names, "bob", "Alice", "BOB", "carol");
        show(() -> names + " " + names.reversed() + names.headSet("c") + names.getLast() + names.pollFirst());
        LinkedHashMap<String, Integer> linked = new LinkedHashMap<>(Map.of("m", 1));
        linked.putFirst("a", 2);
        linked.putLast("z", 3);
        linked.putLast("a", 4);
        show(() -> linked + " " + linked.reversed() + linked.firstEntry() + linked.sequencedKeySet().getLast() + linked.pollLastEntry() + linked);
        EnumMap<Colour, Integer> colours = new EnumMap<>(Map.of(Colour.BLUE, 1, Colour.RED, 2));
        show(() -> colours + " " + EnumSet.complementOf(EnumSet.of(Colour.GREEN)) + EnumSet.range(Colour.GREEN, Colour.BLUE));
        show(() -> Map.of(1, 2, 1, 3));
        show(() -> Set.of(1, 1));
        show(() -> Map.of(1, 2).put(1, 3));
        show(() -> Collections.unmodifiableMap(linked).keySet().remove("m"));
        show(() -> {
            for (String key : linked.keySet()) linked.remove(key);
            return linked;
        });
        Map<Integer, Integer> memo = new HashMap<>();
        show(() -> memo.computeIfAbsent(1, k -> memo.computeIfAbsent(2, j -> 3)));
        Properties properties = new Properties();
        for (String key : "host port user password timeout".split(" ")) properties.setProperty(key, key.toUpperCase());
        properties.load(new java.io.StringReader("! note\n a\\ b : one \\\n   two\nc\\u0041=\\t\\\\\nbare\n"));
        show(() -> properties);
    }
}
