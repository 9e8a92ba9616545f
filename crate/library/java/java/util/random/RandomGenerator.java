package java.util.random;

import java.util.Random;
import java.util.stream.*;
import jdk.internal.misc.Errors;

/** Bounded values are drawn from the raw ones as the JDK draws them, so that a seed gives the same sequence. */
public interface RandomGenerator {
    long nextLong();
    static RandomGenerator getDefault() { return new Random(); }
    default int nextInt() { return (int) (nextLong() >>> 32); }
    default boolean nextBoolean() { return nextInt() < 0; }
    default float nextFloat() { return (nextInt() >>> 8) * 0x1p-24f; }
    default double nextDouble() { return (nextLong() >>> 11) * 0x1p-53; }
    //# each int long float double

    default $t$ next$T$($t$ bound) {
        //# only int long
        if (bound <= 0) throw Errors.argument("bound must be positive");
        //# end
        //# only float double
        if (!(bound > 0 && $Box$.isFinite(bound))) throw Errors.argument("bound must be finite and positive");
        //# end
        return next$T$(0, bound);
    }

    default $t$ next$T$($t$ origin, $t$ bound) {
        if (!(origin < bound)) throw Errors.argument("bound must be greater than origin");
        $t$ raw = next$T$(), span = bound - origin;
        //# only int long
        if ((span & span - 1) == 0) return (raw & span - 1) + origin;
        if (span < 0) {
            while (raw < origin || raw >= bound) raw = next$T$();
            return raw;
        }
        // Values in the last, incomplete span are drawn again.
        for (raw >>>= 1; raw - raw % span + (span - 1) < 0; ) raw = next$T$() >>> 1;
        return raw % span + origin;
        //# end
        //# only float double
        $t$ value = raw * span + origin;
        return value < bound ? value : Math.nextDown(bound);
        //# end
    }
    //# end
    //# each int long double

    default $T$Stream $t$s() { return $T$Stream.generate(() -> next$T$()); }
    default $T$Stream $t$s(long count) { return $t$s().limit(count); }
    default $T$Stream $t$s($t$ origin, $t$ bound) { return $T$Stream.generate(() -> next$T$(origin, bound)); }
    default $T$Stream $t$s(long count, $t$ origin, $t$ bound) { return $t$s(origin, bound).limit(count); }
    //# end
}
