package java.util.stream;

import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Streams collect on one thread, so these collectors have no combiner. */
public final class Collectors {
    private Collectors() {}

    static final class Parts<T, A, R> implements Collector<T, A, R> {
        private final Supplier<A> supplier;
        private final BiConsumer<A, T> accumulator;
        private final BinaryOperator<A> combiner;
        private final Function<A, R> finisher;

        Parts(Supplier<A> supplier, BiConsumer<A, T> accumulator, BinaryOperator<A> combiner, Function<A, R> finisher) {
            this.supplier = supplier;
            this.accumulator = accumulator;
            this.combiner = combiner;
            this.finisher = finisher;
        }

        public Supplier<A> supplier() { return supplier; }
        public BiConsumer<A, T> accumulator() { return accumulator; }
        public BinaryOperator<A> combiner() { return combiner; }
        public Function<A, R> finisher() { return finisher; }
        public Set<Collector.Characteristics> characteristics() { return Set.of(); }
    }

    private static <T, A, R> Collector<T, A, R> of(Supplier<A> start, BiConsumer<A, T> add, Function<A, R> finish) {
        return new Parts<>(start, add, null, finish);
    }

    private static <T, A> Collector<T, A, A> of(Supplier<A> start, BiConsumer<A, T> add) {
        return of(start, add, a -> a);
    }

    public static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> factory) {
        return Collectors.<T, C>of(factory, (c, x) -> c.add(x));
    }
    //# each Kind:Class in List:ArrayList Set:HashSet

    public static <T> Collector<T, ?, $Kind$<T>> to$Kind$() {
        return Collectors.<T, $Kind$<T>>toCollection($Class$::new);
    }

    public static <T> Collector<T, ?, $Kind$<T>> toUnmodifiable$Kind$() {
        return collectingAndThen(Collectors.<T>to$Kind$(), c -> $Kind$.copyOf(c));
    }
    //# end

    public static Collector<CharSequence, ?, String> joining() { return joining(""); }

    public static Collector<CharSequence, ?, String> joining(CharSequence delimiter) {
        return joining(delimiter, "", "");
    }

    public static Collector<CharSequence, ?, String> joining(
            CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        return Collectors.<CharSequence, StringJoiner, String>of(
                () -> new StringJoiner(delimiter, prefix, suffix), StringJoiner::add, StringJoiner::toString);
    }

    public static <T, A, R, S> Collector<T, A, S> collectingAndThen(Collector<T, A, R> next, Function<R, S> finisher) {
        return of(next.supplier(), next.accumulator(), next.finisher().andThen(finisher));
    }

    public static <T, U, A, R> Collector<T, ?, R> mapping(
            Function<? super T, ? extends U> f, Collector<? super U, A, R> next) {
        BiConsumer<A, ? super U> add = next.accumulator();
        return Collectors.<T, A, R>of(next.supplier(), (a, x) -> add.accept(a, f.apply(x)), next.finisher());
    }

    public static <T, U, A, R> Collector<T, ?, R> flatMapping(Function<? super T, ? extends Stream<? extends U>> f,
            Collector<? super U, A, R> next) {
        BiConsumer<A, ? super U> add = next.accumulator();
        return Collectors.<T, A, R>of(
                next.supplier(), (a, x) -> f.apply(x).forEachOrdered(u -> add.accept(a, u)), next.finisher());
    }

    public static <T, A, R> Collector<T, ?, R> filtering(
            Predicate<? super T> predicate, Collector<? super T, A, R> next) {
        BiConsumer<A, ? super T> add = next.accumulator();
        return Collectors.<T, A, R>of(next.supplier(), (a, x) -> {
            if (predicate.test(x)) add.accept(a, x);
        }, next.finisher());
    }

    public static <T, R1, R2, R> Collector<T, ?, R> teeing(Collector<? super T, ?, R1> first,
            Collector<? super T, ?, R2> second, BiFunction<? super R1, ? super R2, R> merger) {
        return collectingAndThen(
                Collectors.<T>toList(), all -> merger.apply(collect(all, first), collect(all, second)));
    }

    private static <T, R> R collect(List<T> all, Collector<? super T, ?, R> collector) {
        return all.stream().collect(collector);
    }

    public static <T> Collector<T, ?, Long> counting() { return summingLong(x -> 1); }

    public static <T> Collector<T, ?, Optional<T>> minBy(Comparator<? super T> c) {
        return reducing(BinaryOperator.<T>minBy(c));
    }

    public static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<? super T> c) {
        return reducing(BinaryOperator.<T>maxBy(c));
    }

    public static <T> Collector<T, ?, T> reducing(T identity, BinaryOperator<T> op) {
        return reducing(identity, (T x) -> x, op);
    }

    public static <T> Collector<T, ?, Optional<T>> reducing(BinaryOperator<T> op) {
        return collectingAndThen(
                Collectors.<T>reducing(null, (a, x) -> a == null ? x : op.apply(a, x)), Optional::ofNullable);
    }

    public static <T, U> Collector<T, ?, U> reducing(
            U identity, Function<? super T, ? extends U> f, BinaryOperator<U> op) {
        return Collectors.<T, Object[], U>of(
                () -> new Object[] {identity}, (a, x) -> a[0] = op.apply((U) a[0], f.apply(x)), a -> (U) a[0]);
    }
    //# each int long double

    public static <T> Collector<T, ?, $T$SummaryStatistics> summarizing$T$(To$T$Function<? super T> f) {
        return Collectors.<T, $T$SummaryStatistics>of($T$SummaryStatistics::new, (a, x) -> a.accept(f.applyAs$T$(x)));
    }

    public static <T> Collector<T, ?, $Box$> summing$T$(To$T$Function<? super T> f) {
        return collectingAndThen(Collectors.<T>summarizing$T$(f), a -> ($t$) a.getSum());
    }

    public static <T> Collector<T, ?, Double> averaging$T$(To$T$Function<? super T> f) {
        return collectingAndThen(Collectors.<T>summarizing$T$(f), a -> a.getAverage());
    }
    //# end
    //# each Suffix in : Concurrent

    public static <T, K> Collector<T, ?, $Suffix$Map<K, List<T>>> groupingBy$Suffix$(
            Function<? super T, ? extends K> key) {
        return groupingBy$Suffix$(key, Collectors.<T>toList());
    }

    public static <T, K, A, D> Collector<T, ?, $Suffix$Map<K, D>> groupingBy$Suffix$(
            Function<? super T, ? extends K> key,
            Collector<? super T, A, D> next) {
        return Collectors.<T, K, D, A, $Suffix$Map<K, D>>groupingBy(key, $Suffix$HashMap::new, next);
    }

    public static <T, K, U> Collector<T, ?, $Suffix$Map<K, U>> to$Suffix$Map(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value) {
        return Collectors.<T, $Suffix$Map<K, U>>of(
                $Suffix$HashMap::new, (map, x) -> putNew(map, key.apply(x), value.apply(x)));
    }

    public static <T, K, U> Collector<T, ?, $Suffix$Map<K, U>> to$Suffix$Map(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value, BinaryOperator<U> merger) {
        return Collectors.<T, K, U, $Suffix$Map<K, U>>toMap(key, value, merger, $Suffix$HashMap::new);
    }
    //# end

    private static <K, U> void putNew(Map<K, U> map, K key, U value) {
        U old = map.putIfAbsent(key, Objects.requireNonNull(value));
        if (old != null) {
            throw new IllegalStateException(
                    "Duplicate key " + key + " (attempted merging values " + old + " and " + value + ")");
        }
    }

    public static <T, K, U, M extends Map<K, U>> Collector<T, ?, M> toMap(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value, BinaryOperator<U> merger, Supplier<M> factory) {
        return Collectors.<T, M>of(factory, (map, x) -> map.merge(key.apply(x), value.apply(x), merger));
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toUnmodifiableMap(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value) {
        return collectingAndThen(Collectors.<T, K, U>toMap(key, value), map -> Map.copyOf(map));
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toUnmodifiableMap(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value, BinaryOperator<U> merger) {
        return collectingAndThen(Collectors.<T, K, U>toMap(key, value, merger), map -> Map.copyOf(map));
    }

    public static <T, K, D, A, M extends Map<K, D>> Collector<T, ?, M> groupingBy(Function<? super T, ? extends K> key,
            Supplier<M> factory, Collector<? super T, A, D> next) {
        Function<K, A> start = same -> next.supplier().get();
        BiConsumer<A, ? super T> add = next.accumulator();
        return Collectors.<T, Map<K, A>, M>of(() -> (Map<K, A>) factory.get(), (map, x) -> {
            K group = Objects.requireNonNull(key.apply(x), "element cannot be mapped to a null key");
            add.accept(map.computeIfAbsent(group, start), x);
        }, map -> {
            map.replaceAll((group, a) -> (A) next.finisher().apply(a));
            return (M) map;
        });
    }

    public static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<? super T> predicate) {
        return partitioningBy(predicate, Collectors.<T>toList());
    }

    public static <T, D, A> Collector<T, ?, Map<Boolean, D>> partitioningBy(Predicate<? super T> predicate,
            Collector<? super T, A, D> next) {
        return Collectors.<T, Boolean, D, A, Map<Boolean, D>>groupingBy(predicate::test, () -> {
            Map<Boolean, Object> sides = new LinkedHashMap<>();
            sides.put(false, next.supplier().get());
            sides.put(true, next.supplier().get());
            return (Map<Boolean, D>) sides;
        }, next);
    }
}
