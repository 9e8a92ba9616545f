package java.util.stream;

import java.util.*;
import java.util.function.*;
import jdk.internal.misc.Errors;

// The operations are default methods over the one class that implements each interface.
//# each t:T:Box:Name:G:In:Out:As:array in int:Int:Integer:Int::::AsInt:new~int long:Long:Long:Long::::AsLong:new~long
//# and double:Double:Double:Double::::AsDouble:new~double T::T:Object:<T>:<?~super~T>:<?~extends~T>::(T[])~new~Object
//# file $T$Stream
public interface $T$Stream$G$ extends BaseStream<$Box$, $T$Stream$G$> {
    $T$Stream$G$ filter($T$Predicate$In$ predicate);
    void forEach($T$Consumer$In$ action);
    //# only int long double
    $T$Stream sequential();
    $T$Stream parallel();
    //# end

    private $Name$Pipeline$G$ self() { return ($Name$Pipeline$G$) this; }
    private BooleanSupplier open($T$Predicate$In$ sink) { return self().open(sink); }

    private $Name$Pipeline$G$ stage(boolean sameSize, Feed<$T$Predicate$In$> feed) {
        return self().then(new $Name$Pipeline$G$(feed), sameSize);
    }

    static $G$ $T$Stream$G$ empty() { return Arrays.stream($array$[0]); }
    static $G$ $T$Stream$G$ of($t$ value) { return Arrays.stream($array$[] {value}); }
    static $G$ $T$Stream$G$ of($t$... values) { return Arrays.stream(values); }
    static $G$ $T$Stream$G$ iterate($t$ seed, $T$UnaryOperator$G$ next) { return iterate(seed, x -> true, next); }

    static $G$ $T$Stream$G$ generate($T$Supplier$Out$ supplier) {
        return new $Name$Pipeline$G$(sink -> () -> sink.test(supplier.get$As$()));
    }

    static $G$ $T$Stream$G$ iterate($t$ seed, $T$Predicate$In$ hasNext, $T$UnaryOperator$G$ next) {
        $t$[] last = $array$[] {seed};
        boolean[] started = {false};
        return new $Name$Pipeline$G$(sink -> () -> {
            if (started[0]) last[0] = next.apply$As$(last[0]);
            started[0] = true;
            return hasNext.test(last[0]) && sink.test(last[0]);
        });
    }

    static $G$ $T$Stream$G$ concat($T$Stream$Out$ a, $T$Stream$Out$ b) {
        $Name$Pipeline$G$ first = ($Name$Pipeline$G$) a, second = ($Name$Pipeline$G$) b;
        second.use();
        return first.then(new $Name$Pipeline$G$(sink -> {
            boolean[] wanted = {true};
            BooleanSupplier[] steps = {first.open(x -> wanted[0] = sink.test(x)), null};
            return () -> {
                if (steps[1] != null) return steps[1].getAsBoolean();
                if (!steps[0].getAsBoolean() && wanted[0]) steps[1] = second.open(sink);
                return wanted[0];
            };
        }), false);
    }
    //# only int

    static IntStream range(int from, int to) { return new IntPipeline(from, to, null); }

    static IntStream rangeClosed(int from, int last) {
        return last < Integer.MAX_VALUE ? range(from, last + 1) : concat(range(from, last), of(last));
    }

    default LongStream asLongStream() { return mapToLong(x -> x); }
    //# end
    //# only long

    static LongStream range(long from, long to) { return from < to ? rangeClosed(from, to - 1) : empty(); }

    static LongStream rangeClosed(long from, long last) {
        if (from > last) return empty();
        long span = last - from;
        if (span >= 0 && span < Integer.MAX_VALUE) return new LongPipeline(0, (int) span + 1, i -> from + i);
        return iterate(from, x -> x >= from && x <= last, x -> x + 1);
    }
    //# end
    //# only int long
    default DoubleStream asDoubleStream() { return mapToDouble(x -> x); }
    //# end

    static $G$ Builder$G$ builder() {
        List<$Box$> elements = new ArrayList<>();
        return new Builder$G$() {
            public void accept($t$ x) { elements.add(x); }
            public $T$Stream$G$ build() { return $T$Stream.unboxed(elements.stream()); }
        };
    }

    interface Builder$G$ extends $T$Consumer$G$ {
        $T$Stream$G$ build();

        default Builder$G$ add($t$ x) {
            accept(x);
            return this;
        }
    }

    private static $G$ $T$Stream$G$ unboxed(Stream<$Box$> boxes) {
        //# only T
        return boxes;
        //# end
        //# only int long double
        return boxes.mapTo$T$(x -> x);
        //# end
    }
    //# each From:map:Function:apply:To:Result:R in int:map:IntUnaryOperator:AsInt:Int:Int:
    //# and int:mapToLong:IntToLongFunction:AsLong:Long:Long:
    //# and int:mapToDouble:IntToDoubleFunction:AsDouble:Double:Double:
    //# and int:mapToObj:IntFunction<?~extends~R>::Object::<R> long:map:LongUnaryOperator:AsLong:Long:Long:
    //# and long:mapToInt:LongToIntFunction:AsInt:Int:Int: long:mapToDouble:LongToDoubleFunction:AsDouble:Double:Double:
    //# and long:mapToObj:LongFunction<?~extends~R>::Object::<R> double:map:DoubleUnaryOperator:AsDouble:Double:Double:
    //# and double:mapToInt:DoubleToIntFunction:AsInt:Int:Int: double:mapToLong:DoubleToLongFunction:AsLong:Long:Long:
    //# and double:mapToObj:DoubleFunction<?~extends~R>::Object::<R> T:map:Function<?~super~T,~?~extends~R>::Object::<R>
    //# and T:mapToInt:ToIntFunction<?~super~T>:AsInt:Int:Int: T:mapToLong:ToLongFunction<?~super~T>:AsLong:Long:Long:
    //# and T:mapToDouble:ToDoubleFunction<?~super~T>:AsDouble:Double:Double:
    //# only $From$

    default $R$ $Result$Stream$R$ $map$($Function$ f) {
        $Name$Pipeline$G$ self = self();
        if (self.feed != null) {
            return self.then(new $To$Pipeline$R$(sink -> open(x -> sink.test(f.apply$apply$(x)))), true);
        }
        var element = self.at;
        //# only int
        if (element == null) return self.mapped(new $To$Pipeline$R$(self.from, self.to, f));
        //# end
        return self.mapped(new $To$Pipeline$R$(self.from, self.to, i -> f.apply$apply$(element.apply$As$(i))));
    }
    //# end
    //# end

    default $T$Stream$G$ peek($T$Consumer$In$ action) {
        return stage(true, sink -> open(x -> {
            action.accept(x);
            return sink.test(x);
        }));
    }

    default $T$Stream$G$ limit(long count) {
        if (count < 0) throw Errors.argument(Long.toString(count));
        long[] left = {count};
        Feed<$T$Predicate$In$> feed = sink -> count == 0 ? () -> false : open(x -> sink.test(x) && --left[0] > 0);
        return sliced(stage(true, feed), Math.min(self().size, count));
    }

    default $T$Stream$G$ skip(long count) {
        if (count < 0) throw Errors.argument(Long.toString(count));
        long[] left = {count};
        return sliced(dropWhile(x -> left[0]-- > 0), self().size < 0 ? -1 : Math.max(0, self().size - count));
    }

    private $T$Stream$G$ sliced($T$Stream$G$ next, long size) {
        next.self().size = size;
        return next;
    }

    default $T$Stream$G$ takeWhile($T$Predicate$In$ predicate) {
        return stage(false, sink -> open(x -> predicate.test(x) && sink.test(x)));
    }

    default $T$Stream$G$ dropWhile($T$Predicate$In$ predicate) {
        boolean[] dropping = {true};
        return stage(false, sink -> open(x -> (dropping[0] = dropping[0] && predicate.test(x)) || sink.test(x)));
    }

    default $T$Stream$G$ distinct() {
        Set<Object> seen = new HashSet<>();
        return stage(false, sink -> open(x -> !seen.add(x) || sink.test(x)));
    }

    /** All the elements, of a stage that is already marked as used. */
    private $t$[] collected() {
        Object[] buffer = {$array$[16]};
        int[] count = {0};
        self().drain(x -> {
            $t$[] all = ($t$[]) buffer[0];
            if (count[0] == all.length) buffer[0] = all = Arrays.copyOf(all, 2 * all.length);
            all[count[0]++] = x;
            return true;
        });
        return Arrays.copyOf(($t$[]) buffer[0], count[0]);
    }

    default void forEachOrdered($T$Consumer$In$ action) {
        self().run(x -> {
            action.accept(x);
            return true;
        });
    }

    default boolean anyMatch($T$Predicate$In$ predicate) { return !allMatch(x -> !predicate.test(x)); }
    default boolean noneMatch($T$Predicate$In$ predicate) { return !anyMatch(predicate); }
    default Optional$T$$G$ findAny() { return findFirst(); }

    default boolean allMatch($T$Predicate$In$ predicate) {
        boolean[] all = {true};
        self().run(x -> all[0] = predicate.test(x));
        return all[0];
    }

    default Optional$T$$G$ findFirst() { return limit(1).reduce((a, b) -> a); }

    default long count() {
        long[] count = {0};
        if (self().size < 0) self().run(x -> ++count[0] > 0);
        else self().use();
        return Math.max(count[0], self().size);
    }

    default $t$ reduce($t$ identity, $T$BinaryOperator$G$ operator) {
        $t$[] result = $array$[] {identity};
        self().run(x -> {
            result[0] = operator.apply$As$(result[0], x);
            return true;
        });
        return result[0];
    }

    default Optional$T$$G$ reduce($T$BinaryOperator$G$ operator) {
        $t$[] result = $array$[1];
        boolean[] any = {false};
        self().run(x -> {
            result[0] = any[0] ? operator.apply$As$(result[0], x) : x;
            return any[0] = true;
        });
        return any[0] ? Optional$T$.of(result[0]) : Optional$T$.empty();
    }
    //# only int long double

    default Stream<$Box$> boxed() {
        $T$Pipeline self = self();
        ObjectPipeline<$Box$> boxes = (ObjectPipeline<$Box$>) this.<$Box$>mapToObj(x -> x);
        boxes.computed = self.computed;
        return boxes;
    }

    default $T$Stream flatMap($T$Function<? extends $T$Stream> f) {
        return stage(false, sink -> open(x -> {
            $T$Stream inner = f.apply(x);
            return inner == null || inner.sequential().allMatch(sink);
        }));
    }

    default $T$Stream sorted() {
        return stage(true, sink -> {
            $t$[] all = collected();
            Arrays.sort(all);
            return of(all).open(sink);
        });
    }

    default $t$[] toArray() {
        self().use();
        return collected();
    }

    default PrimitiveIterator.Of$T$ iterator() {
        Iterator<$Box$> boxes = boxed().iterator();
        return new PrimitiveIterator.Of$T$() {
            public boolean hasNext() { return boxes.hasNext(); }
            public $t$ next$T$() { return boxes.next(); }
        };
    }

    default <R> R collect(Supplier<R> supplier, Obj$T$Consumer<R> accumulator, BiConsumer<R, R> combiner) {
        R result = supplier.get();
        forEachOrdered(x -> accumulator.accept(result, x));
        return result;
    }

    default $T$SummaryStatistics summaryStatistics() {
        $T$SummaryStatistics statistics = new $T$SummaryStatistics();
        forEachOrdered(statistics);
        return statistics;
    }

    default OptionalDouble average() {
        $T$SummaryStatistics statistics = summaryStatistics();
        return statistics.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(statistics.getAverage());
    }

    default Optional$T$ min() { return reduce(Math::min); }
    default Optional$T$ max() { return reduce(Math::max); }

    default $t$ sum() {
        //# only double
        return summaryStatistics().getSum();
        //# end
        //# only int long
        $t$[] sum = {0};
        self().run(x -> {
            sum[0] += x;
            return true;
        });
        return sum[0];
        //# end
    }
    //# end
    //# only T
    //# each flatMap:To:Result:R:Wild in flatMap:Object:Stream:<R>:<?~extends~R> flatMapToInt:Int:IntStream::
    //# and flatMapToLong:Long:LongStream:: flatMapToDouble:Double:DoubleStream::

    default $R$ $Result$$R$ $flatMap$(Function<? super T, ? extends $Result$$Wild$> f) {
        return self().then(new $To$Pipeline$R$(sink -> open(x -> {
            try ($Result$$R$ inner = ($Result$$R$) f.apply(x)) {
                return inner == null || inner.sequential().allMatch(sink);
            }
        })), false);
    }
    //# end

    default <R> Stream<R> mapMulti(BiConsumer<? super T, ? super Consumer<R>> mapper) {
        return flatMap(x -> {
            List<R> results = new ArrayList<>();
            Consumer<R> collect = results::add;
            mapper.accept(x, collect);
            return results.stream();
        });
    }

    default <R> Stream<R> gather(Gatherer<? super T, ?, R> gatherer) {
        Gatherer<T, Object, R> steps = (Gatherer<T, Object, R>) gatherer;
        return self().then(new ObjectPipeline<R>(sink -> {
            boolean[] wanted = {true};
            Object state = steps.initializer().get();
            Gatherer.Downstream<R> downstream = x -> wanted[0] = wanted[0] && sink.test(x);
            BooleanSupplier step = open(x -> steps.integrator().integrate(state, x, downstream) && wanted[0]);
            return () -> {
                if (step.getAsBoolean()) return true;
                steps.finisher().accept(state, downstream);
                return false;
            };
        }), false);
    }

    default Spliterator<T> spliterator() { return Spliterators.spliteratorUnknownSize(iterator(), 0); }
    static <T> Stream<T> ofNullable(T value) { return value == null ? empty() : of(value); }
    default Stream<T> sorted() { return sorted(null); }
    default Optional<T> min(Comparator<? super T> order) { return reduce(BinaryOperator.minBy(order)); }
    default Optional<T> max(Comparator<? super T> order) { return reduce(BinaryOperator.maxBy(order)); }
    default List<T> toList() { return Collections.unmodifiableList(Arrays.asList((T[]) toArray())); }

    default Stream<T> sorted(Comparator<? super T> order) {
        return stage(true, sink -> {
            T[] all = collected();
            Arrays.sort(all, order);
            return Arrays.stream(all).open(sink);
        });
    }

    default Object[] toArray() {
        self().use();
        return collected();
    }

    default <A> A[] toArray(IntFunction<A[]> generator) {
        Object[] all = toArray();
        return Arrays.asList(all).toArray(generator.apply(all.length));
    }

    default Iterator<T> iterator() {
        Queue<T> buffer = new LinkedList<>();
        return self().pull(buffer::add, buffer);
    }

    default <U> U reduce(U identity, BiFunction<U, ? super T, U> accumulator, BinaryOperator<U> combiner) {
        return (U) ((Stream<Object>) this).reduce(identity, (a, x) -> accumulator.apply((U) a, (T) x));
    }

    default <R> R collect(Supplier<R> supplier, BiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
        R result = supplier.get();
        self().run(x -> {
            accumulator.accept(result, x);
            return true;
        });
        return result;
    }

    default <R, A> R collect(Collector<? super T, A, R> collector) {
        A result = collect(collector.supplier(), collector.accumulator(), null);
        boolean finished = collector.characteristics().contains(Collector.Characteristics.IDENTITY_FINISH);
        return finished ? (R) result : collector.finisher().apply(result);
    }
    //# end
}
//# end
