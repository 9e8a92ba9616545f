import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

import static java.util.stream.Collectors.*;

/** Each stream operation and collector, laziness, and each shape of kernel. */
public class LibraryStreams {
    static void show(Supplier<Object> action) {
        try {
            System.out.println(action.get());
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        List<String> words = List.of("pear", "fig", "apple", "kiwi", "plum", "banana", "fig", "avocado");
        show(() -> words.stream().peek(System.out::print).filter(w -> w.length() > 4).findFirst());
        show(() -> words.stream().peek(System.out::print).count());
        show(() -> words.stream().peek(System.out::print).skip(2).limit(3).count());
        show(() -> words.stream().flatMap(w -> w.chars().mapToObj(c -> (char) c)).peek(System.out::print).distinct().limit(6).toList());
        show(() -> Stream.concat(words.stream().limit(2), Stream.iterate("a", s -> s + "b")).limit(5).toList());
        show(() -> words.stream().sorted().dropWhile(w -> w.startsWith("a")).takeWhile(w -> w.length() > 2).skip(1).collect(joining(",", "<", ">")));
        show(() -> words.stream().collect(groupingBy(w -> w.charAt(0), mapping(String::length, toSet()))));
        show(() -> words.stream().collect(partitioningBy(w -> w.length() > 9, counting())));
        show(() -> words.stream().collect(toMap(w -> w, String::length)));
        show(() -> words.stream().collect(toMap(w -> w, String::length, Integer::sum)));
        show(() -> words.stream().collect(teeing(summarizingInt(String::length), maxBy(Comparator.comparing(String::length)), (a, b) -> a + " " + b)));
        show(() -> DoubleStream.iterate(0.1, x -> x + 0.1).limit(50).summaryStatistics() + " " + DoubleStream.generate(() -> 0.1).limit(10).sum());
        show(() -> IntStream.empty().average() + " " + IntStream.of(3, 1).max() + " " + LongStream.rangeClosed(1, 20).reduce(1, (a, b) -> a * b));
        show(() -> IntStream.empty().max().getAsInt());
        Iterator<Integer> powers = Stream.iterate(1, n -> n * 2).peek(System.out::print).iterator();
        show(() -> powers.next() + powers.next() + powers.next());
        Stream<String> used = words.stream();
        used.count();
        show(used::count);
        show(() -> IntStream.rangeClosed(Integer.MAX_VALUE - 1, Integer.MAX_VALUE).boxed().toList());
        Random random = new Random(42);
        show(() -> random.nextInt(5, 50) + " " + random.nextLong(1000) + " " + random.nextDouble(2, 3) + " " + random.nextGaussian() + " " + random.nextFloat(4)
                + " " + random.ints(4, 0, 16).boxed().toList() + random.doubles(2).sum() + " " + random.longs(2, -5, 5).sum());
        SplittableRandom splittable = new SplittableRandom(42);
        show(() -> splittable.nextInt(100) + " " + splittable.nextDouble() + " " + splittable.split().nextLong() + " " + splittable.nextInt());

        int[] squares = new int[300];
        Arrays.parallelSetAll(squares, i -> i * i);
        AtomicInteger total = new AtomicInteger();
        Arrays.stream(squares).parallel().forEach(total::addAndGet);
        IntStream.rangeClosed(1, 200).parallel().filter(i -> i % 3 == 0).forEach(i -> squares[i] = -1);
        words.parallelStream().forEach(w -> total.addAndGet(w.length()));
        show(() -> total + " " + Arrays.stream(squares).parallel().map(x -> x % 7).sum());
        show(() -> IntStream.range(2, 500).parallel().filter(n -> n % 2 != 0 && n % 3 != 0).count());
        show(() -> LongStream.range(5_000_000_000L, 5_000_000_200L).parallel().map(x -> x % 97).max());
        show(() -> IntStream.range(0, 200).parallel().mapToDouble(i -> (i - 70.5) * (i - 70.5)).min());
        show(() -> words.stream().parallel().map(String::length).reduce(0, Integer::sum));
        show(() -> IntStream.range(0, 100).parallel().mapToObj(i -> "n" + i).filter(s -> s.endsWith("7")).collect(joining()));
    }
}
