import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;
import static java.util.stream.Collectors.*;
import static java.util.Comparator.*;
class StreamInference {
  record Emp(String name, String dept, int age, double pay, List<String> skills) {}
  interface ThrowingSupplier<T, E extends Exception> { T get() throws E; }
  static <T, E extends Exception> T run(ThrowingSupplier<T, E> s) throws E { return s.get(); }
  @SuppressWarnings("unchecked") static <E extends Throwable> void sneaky(Throwable t) throws E { throw (E) t; }
  static <A, B, C> Function<A, C> compose(Function<A, B> f, Function<? super B, ? extends C> g) { return x -> g.apply(f.apply(x)); }
  static <T extends Comparable<? super T>> T best(Collection<? extends T> c) { return Collections.max(c); }
  static <T> void swap(List<T> l) {}
  static <X extends Exception> void rethrow(X x) throws X { run(() -> { throw x; }); }
  static <T> T id(T t) { return t; }
  enum Color { R, G }
  void f(List<Emp> es, List<?> wild, Map<String, ? extends Number> nums, int[][] grid, Class<? extends Enum<?>> ec) throws java.io.IOException {
    Map<String, Map<Boolean, List<String>>> a = es.stream().collect(groupingBy(Emp::dept, TreeMap::new, partitioningBy(e -> e.age() > 3, mapping(e -> e.name().toUpperCase(), toList()))));
    var b = es.stream().collect(groupingBy(e -> e.dept(), collectingAndThen(maxBy(comparingDouble(e -> e.pay())), o -> o.map(Emp::name).orElse(""))));
    b.get("").length();
    LinkedHashMap<String, Long> c = es.stream().flatMap(e -> e.skills().stream()).collect(groupingBy(Function.identity(), counting())).entrySet().stream()
      .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey())).collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (x, y) -> x, LinkedHashMap::new));
    es.sort(comparing(Emp::dept).thenComparing(Emp::age, reverseOrder()).thenComparingDouble(e -> -e.pay()));
    es.sort(Collections.reverseOrder(comparing(e -> e.name())));
    es.sort(nullsFirst(comparing(Emp::name, nullsLast(naturalOrder()))));
    es.sort(comparing((Emp e) -> e.name().length()).reversed());
    String s = run(() -> "x");
    String t = run(() -> { if (es.isEmpty()) throw new java.io.IOException(); return "y"; });
    sneaky(new Exception());
    Function<String, Integer> g = compose(String::trim, x -> x.length());
    swap(wild);
    double d = nums.values().stream().mapToDouble(Number::doubleValue).sum();
    for (var e : nums.entrySet()) d += e.getValue().doubleValue();
    List<List<Integer>> rows = Arrays.stream(grid).map(r -> Arrays.stream(r).boxed().collect(toList())).collect(toList());
    int[][] copy = Arrays.stream(grid).map(int[]::clone).toArray(int[][]::new);
    List<? extends Number> mixed = Arrays.asList(1, 2.0, 3L);
    var mix = List.of(1, "a", 2.0); mix.get(0).toString();
    long l = id(1); double dd = id(id(2)); int sum = es.stream().map(Emp::age).reduce(0, Integer::sum);
    Supplier<Supplier<List<String>>> ss = () -> ArrayList::new;
    Function<Integer, Function<Integer, Function<Integer, Integer>>> curry = x -> y -> z -> x + y * z;
    CompletableFuture.supplyAsync(() -> 1).thenApply(x -> x + 1).thenCompose(x -> CompletableFuture.supplyAsync(() -> "" + x)).thenAccept(System.out::println);
    ExecutorService ex = null; ex.submit(() -> { }); ex.submit(() -> 1); ex.submit(() -> System.out.println()); ex.submit(() -> { throw new Exception(); }); ex.submit(() -> es.size()); ex.submit(es::size); ex.submit(es::clear);
    Map<Color, List<Emp>> em = new EnumMap<>(Color.class); em.computeIfAbsent(Color.R, k -> new ArrayList<>()).add(null);
    PriorityQueue<int[]> pq = new PriorityQueue<>((p, q) -> p[0] - q[0]);
    PriorityQueue<Map.Entry<String, Integer>> pq2 = new PriorityQueue<>(Map.Entry.comparingByValue());
    var pq3 = new PriorityQueue<int[]>(comparingInt(p -> p[1]));
    Set<String> ts = new TreeSet<>(comparing(String::length).thenComparing(naturalOrder()));
    Set<String> ts2 = new TreeSet<>(comparingInt(x -> x.length()));
    List<String> cond = es.isEmpty() ? new ArrayList<>() : Collections.emptyList();
    Optional<? extends Number> on = Optional.of(1).flatMap(x -> x > 0 ? Optional.of(x) : Optional.empty());
    Stream.iterate(new int[]{0, 1}, p -> new int[]{p[1], p[0] + p[1]}).limit(5).map(p -> p[0]).forEach(System.out::println);
    var tee = es.stream().collect(teeing(summingInt(Emp::age), counting(), (x, y) -> x / (double) y)); double q = tee;
    List<Function<Integer, Integer>> fs = List.of(x -> x + 1, x -> x * 2);
    Function<Integer, Integer> all = fs.stream().reduce(Function.identity(), Function::andThen);
    Map<String, Runnable> cmds = Map.of("a", () -> {}, "b", System::gc);
    Map<String, BinaryOperator<Integer>> ops = Map.ofEntries(Map.entry("+", (x, y) -> x + y), Map.entry("m", Math::max));
    String j = Stream.of(1, 2).map(String::valueOf).collect(joining()); j = "abc".chars().mapToObj(ch -> (char) ch).map(Object::toString).collect(joining());
    StringBuilder sb = "abc".chars().collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append);
    ArrayList<String> al = Stream.of("").collect(ArrayList::new, ArrayList::add, ArrayList::addAll);
    Object o = ec.getEnumConstants()[0].ordinal();
    List<String> sw = switch (sum) { case 1 -> new ArrayList<>(); default -> List.of(); };
    System.out.println(switch (sum) { case 1 -> 1; default -> "s"; });
    System.out.println(id(sum > 0 ? 1 : "s"));
    System.out.println(Objects.requireNonNullElse(null, "x"));
    System.out.println(es.stream().map(e -> switch (e.age()) { case 1 -> List.of(1); default -> new ArrayList<Integer>(); }).findFirst().get().get(0) + 1);
    Comparator<String> anon = new Comparator<>() { public int compare(String x, String y) { return 0; } };
    es.stream().map(e -> new Object() { int n = e.age(); }).filter(x -> x.n > 1).mapToInt(x -> x.n).sum();
    Collector<Emp, ?, TreeMap<String, Set<Integer>>> col = groupingBy(Emp::dept, () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER), mapping(Emp::age, toCollection(TreeSet::new)));
    Collector.of(() -> new int[1], (acc, x) -> acc[0]++, (x, y) -> x, acc -> acc[0]);
    es.stream().<String>mapMulti((e, sink) -> sink.accept(e.name())).toList();
    List<Map.Entry<String, Integer>> ent = es.stream().map(e -> new AbstractMap.SimpleEntry<>(e.name(), e.age())).collect(toList());
    Integer mx = best(List.of(1, 2)); Collections.max(c.entrySet(), Map.Entry.comparingByValue()).getKey().length();
    List<? super Integer> sup = new ArrayList<Number>(); sup.add(1); Collections.addAll(sup, 1, 2); sup.forEach(x -> x.hashCode()); sup.stream().map(x -> x).toList();
    wild.stream().map(Object::toString).sorted().collect(toList()).get(0).length();
    List<Object> ws = new ArrayList<>(wild); var ws2 = new ArrayList<>(wild); ws2.get(0);
    Stream.concat(Stream.of(1), Stream.of(2.0)).mapToInt(n -> n.intValue());
    es.stream().collect(toMap(e -> e.name(), e -> new ArrayList<>(List.of(e.age())), (x, y) -> { x.addAll(y); return x; }));
    es.stream().collect(groupingBy(Emp::dept, reducing(0, Emp::age, Integer::sum))).forEach((k, v) -> System.out.println(k.length() + v));
    es.stream().collect(groupingBy(Emp::dept, flatMapping(e -> e.skills().stream(), filtering(x -> x.isEmpty(), toSet()))));
    byte by = id((byte) 1); char ch = 'a' + 1; Character cc = 97; Supplier<Byte> sbb = () -> 1;
    Optional<List<? extends Number>> ol = Optional.of(mixed); int n0 = Optional.of(mixed).get().get(0).intValue();
    Stream.of(mixed, mixed).flatMap(List::stream).map(Number::intValue); Stream.of(wild).flatMap(x -> x.stream()).count();
    BiFunction<String, Object[], String> fm = String::format; Function<String, List<String>> one = Arrays::asList;
    Supplier<Stream<String>> st = Stream::empty; Predicate<String> np = Predicate.not(String::isEmpty);
    Runnable r = (Runnable & java.io.Serializable) () -> {};
    IntStream.range(0, 3).boxed().sorted(Comparator.<Integer>comparingInt(i -> grid[i][0]).reversed()).mapToInt(i -> i).toArray();
    IntStream.range(0, 3).boxed().collect(toMap(i -> i, i -> IntStream.range(0, i).mapToObj(k -> List.of(i, k)).collect(toSet())));
  }
}
