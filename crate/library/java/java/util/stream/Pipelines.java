package java.util.stream;

import java.util.*;
import java.util.function.*;
import jdk.internal.gpu.Sumatra;

//# file BaseStream
public interface BaseStream<T, S extends BaseStream<T, S>> extends AutoCloseable {
    Iterator<T> iterator();
    boolean isParallel();
    S sequential();
    S parallel();
    S unordered();
    S onClose(Runnable handler);
    void close();
}
//# file Feed
/** Where a stream's elements come from. The sink is a predicate that answers whether it wants more. */
interface Feed<Sink> {
    /** Gives a step that passes some elements to the sink, and answers whether to step again. */
    BooleanSupplier open(Sink sink);
}
//# file Pipeline
/**
 * One stage of a stream. It either has a feed, or is indexed: its elements are a function of the indices from
 * {@code from} up to {@code to}. Only an indexed stage can run on the device, where each index is a work-item.
 */
public abstract class Pipeline<Sink> {
    /** The most results that one launch holds for the host. */
    static final int WINDOW = 1 << 20;

    Feed<Sink> feed;
    int from, to;
    /** Which indices pass a filter. Null lets all pass. */
    IntPredicate keep;
    /** Whether the function of the index runs the program's own code. */
    boolean computed;
    /** The number of elements, or -1 if it takes a run to know. */
    long size = -1;
    boolean parallel;
    private boolean used;
    Runnable closer;

    Pipeline() {}

    final void use() {
        if (used) throw new IllegalStateException("stream has already been operated upon or closed");
        used = true;
    }

    /** Hands the stream's settings on to the next stage. */
    final <P extends Pipeline<?>> P then(P next, boolean sameSize) {
        use();
        Pipeline<?> stage = next;
        stage.parallel = parallel;
        stage.closer = closer;
        stage.size = sameSize ? size : -1;
        return next;
    }

    /** Hands the settings on to an indexed stage that maps this one. */
    final <P extends Pipeline<?>> P mapped(P next) {
        Pipeline<?> stage = next;
        stage.keep = keep;
        stage.computed = true;
        return then(next, true);
    }

    abstract BooleanSupplier openIndexed(Sink sink);
    final BooleanSupplier open(Sink sink) { return feed != null ? feed.open(sink) : openIndexed(sink); }

    final void drain(Sink sink) {
        for (BooleanSupplier step = open(sink); step.getAsBoolean(); ) {}
    }

    final void run(Sink sink) {
        use();
        drain(sink);
    }

    /** Steps through the stream only as far as the iterator is read. The sink must add to the buffer. */
    final <T> Iterator<T> pull(Sink sink, Queue<T> buffer) {
        use();
        return new Iterator<T>() {
            private BooleanSupplier step;
            private boolean ended;

            public boolean hasNext() {
                if (step == null) step = open(sink);
                while (buffer.isEmpty() && !ended) ended = !step.getAsBoolean();
                return !buffer.isEmpty();
            }

            public T next() {
                hasNext();
                return buffer.remove();
            }
        };
    }

    final void addCloser(Runnable handler) {
        Runnable earlier = closer;
        closer = earlier == null ? handler : () -> {
            earlier.run();
            handler.run();
        };
    }

    public final boolean isParallel() { return parallel; }

    public final void close() {
        Runnable handler = closer;
        closer = null;
        used = true;
        if (handler != null) handler.run();
    }
}
//# each t:T:Name:G:In:At:at:array in int:Int:Int:::IntUnaryOperator:applyAsInt:new~int
//# and long:Long:Long:::IntToLongFunction:applyAsLong:new~long
//# and double:Double:Double:::IntToDoubleFunction:applyAsDouble:new~double
//# and T::Object:<T>:<?~super~T>:IntFunction<?~extends~T>:apply:(T[])~new~Object
//# file $Name$Pipeline
public final class $Name$Pipeline$G$ extends Pipeline<$T$Predicate$In$> implements $T$Stream$G$ {
    /** The element at an index. For a plain range of ints it is null, so that the program's lambda is the kernel. */
    $At$ at;
    //# only T
    /** The collection that this first stage reads. */
    private Collection<T> origin;

    public ObjectPipeline(Collection<T> origin) {
        this.origin = origin;
        size = origin.size();
        feed = sink -> {
            Iterator<T> each = origin.iterator();
            return () -> each.hasNext() && sink.test(each.next());
        };
    }
    //# end

    $Name$Pipeline(Feed<$T$Predicate$In$> feed) { this.feed = feed; }

    public $Name$Pipeline(int from, int to, $At$ at) {
        this.from = from;
        this.to = to;
        this.at = at;
        size = to > from ? (long) to - from : 0;
    }

    $At$ element() {
        //# only int
        if (at == null) return i -> i;
        //# end
        return at;
    }

    public $T$Stream$G$ unordered() { return this; }

    public $T$Stream$G$ sequential() {
        parallel = false;
        return this;
    }

    public $T$Stream$G$ parallel() {
        //# only T
        if (origin != null) {
            T[] elements = (T[]) origin.toArray();
            at = i -> elements[i];
            size = to = elements.length;
            origin = null;
            feed = null;
        }
        //# end
        parallel = true;
        return this;
    }

    public $T$Stream$G$ onClose(Runnable handler) {
        addCloser(handler);
        return this;
    }

    public $T$Stream$G$ filter($T$Predicate$In$ predicate) {
        if (feed != null || computed || keep != null) {
            return then(new $Name$Pipeline$G$(sink -> open(x -> !predicate.test(x) || sink.test(x))), false);
        }
        $At$ element = at;
        $Name$Pipeline$G$ next = new $Name$Pipeline$G$(from, to, element);
        next.keep = i -> predicate.test(element.$at$(i));
        //# only int
        if (element == null) next.keep = predicate;
        //# end
        return then(next, false);
    }

    public void forEach($T$Consumer$In$ action) {
        if (feed != null || !parallel && keep != null) {
            forEachOrdered(action);
            return;
        }
        use();
        if (from >= to) return;
        if (parallel) Sumatra.launch(from, to, kernel(action));
        else Sumatra.serial(from, to, kernel(action));
    }

    private IntConsumer kernel($T$Consumer$In$ action) {
        //# only int
        if (at == null && keep == null) return action;
        //# end
        $At$ element = element();
        IntPredicate keep = this.keep;
        if (keep == null) return i -> action.accept(element.$at$(i));
        return i -> {
            if (keep.test(i)) action.accept(element.$at$(i));
        };
    }

    BooleanSupplier openIndexed($T$Predicate$In$ sink) {
        $At$ element = element();
        IntPredicate keep = this.keep;
        if (parallel && (computed || keep != null)) return () -> from < to && launchWindow(element, keep, sink);
        if (keep == null) return () -> from < to && sink.test(element.$at$(from++));
        return () -> from < to && (!keep.test(from++) || sink.test(element.$at$(from - 1)));
    }

    /** The device computes the elements; the host then passes them on in order, to be summed or collected. */
    private boolean launchWindow($At$ element, IntPredicate keep, $T$Predicate$In$ sink) {
        int base = from, count = (int) Math.min((long) to - base, WINDOW);
        $t$[] results = $array$[count];
        boolean[] kept = keep == null ? null : new boolean[count];
        Sumatra.launch(base, from += count, keep == null ? i -> results[i - base] = element.$at$(i) : i -> {
            if (kept[i - base] = keep.test(i)) results[i - base] = element.$at$(i);
        });
        for (int i = 0; i < count; i++) {
            if ((kept == null || kept[i]) && !sink.test(results[i])) return false;
        }
        return true;
    }
}
//# end
//# file StreamSupport
public final class StreamSupport {
    private StreamSupport() {}

    public static <T> Stream<T> stream(Spliterator<T> source, boolean parallel) {
        return new ObjectPipeline<T>(sink -> {
            boolean[] wanted = {true};
            return () -> source.tryAdvance(x -> wanted[0] = sink.test(x)) && wanted[0];
        });
    }
}
