package java.util.stream;

import java.util.*;
import java.util.function.*;

//# file Gatherer
public interface Gatherer<T, A, R> {
    interface Downstream<T> {
        boolean push(T element);
        default boolean isRejecting() { return false; }
    }

    interface Integrator<A, T, R> {
        interface Greedy<A, T, R> extends Integrator<A, T, R> {}

        boolean integrate(A state, T element, Downstream<? super R> downstream);
        static <A, T, R> Integrator<A, T, R> of(Integrator<A, T, R> integrator) { return integrator; }
        static <A, T, R> Greedy<A, T, R> ofGreedy(Greedy<A, T, R> greedy) { return greedy; }
    }

    Integrator<A, T, R> integrator();
    default Supplier<A> initializer() { return () -> null; }
    default BiConsumer<A, Downstream<? super R>> finisher() { return (state, downstream) -> {}; }
    //# each name in of ofSequential
    static <T, R> Gatherer<T, Void, R> $name$(Integrator<Void, T, R> integrator) { return () -> integrator; }
    //# end

    static <T, A, R> Gatherer<T, A, R> ofSequential(Supplier<A> initializer, Integrator<A, T, R> integrator) {
        return ofSequential(initializer, integrator, (state, downstream) -> {});
    }

    static <T, A, R> Gatherer<T, A, R> ofSequential(Supplier<A> initializer, Integrator<A, T, R> integrator,
            BiConsumer<A, Downstream<? super R>> finisher) {
        return new Gatherer<T, A, R>() {
            public Supplier<A> initializer() { return initializer; }
            public Integrator<A, T, R> integrator() { return integrator; }
            public BiConsumer<A, Downstream<? super R>> finisher() { return finisher; }
        };
    }
}
//# file Gatherers
public final class Gatherers {
    private Gatherers() {}

    public static <T> Gatherer<T, ?, List<T>> windowFixed(int size) { return windows(size, size); }
    public static <T> Gatherer<T, ?, List<T>> windowSliding(int size) { return windows(size, 1); }

    /** A last window that is not full is passed on if it holds anything new. */
    private static <T> Gatherer<T, ?, List<T>> windows(int size, int step) {
        if (size < 1) throw new IllegalArgumentException("'windowSize' must be greater than zero");
        class Window extends ArrayList<T> {
            boolean fresh;
        }
        return Gatherer.<T, Window, List<T>>ofSequential(() -> new Window(), (window, x, downstream) -> {
            window.add(x);
            if (window.fresh = window.size() < size) return true;
            List<T> full = window.stream().toList();
            window.subList(0, step).clear();
            return downstream.push(full);
        }, (window, downstream) -> {
            if (window.fresh) downstream.push(window.stream().toList());
        });
    }

    public static <T, R> Gatherer<T, ?, R> scan(Supplier<R> first, BiFunction<? super R, ? super T, ? extends R> f) {
        return Gatherer.<T, R[], R>ofSequential(() -> (R[]) new Object[] {first.get()},
                (state, x, downstream) -> downstream.push(state[0] = f.apply(state[0], x)));
    }

    public static <T, R> Gatherer<T, ?, R> fold(Supplier<R> first, BiFunction<? super R, ? super T, ? extends R> f) {
        Gatherer<T, R[], R> scan = (Gatherer<T, R[], R>) scan(first, f);
        return Gatherer.<T, R[], R>ofSequential(scan.initializer(),
                (state, x, downstream) -> scan.integrator().integrate(state, x, ignored -> true),
                (state, downstream) -> downstream.push(state[0]));
    }
}
