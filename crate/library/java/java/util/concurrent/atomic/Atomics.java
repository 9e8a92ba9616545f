package java.util.concurrent.atomic;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
import jdk.internal.misc.Errors;
import jdk.internal.misc.Intrinsics;

//# each int long
//# file Atomic$Box$
public class Atomic$Box$ extends Number {
    private static final long VALUE = Intrinsics.FIRST_FIELD + $Box$.BYTES - 4;

    private volatile $t$ value;

    public Atomic$Box$() {}
    public Atomic$Box$($t$ value) { this.value = value; }

    public final $t$ get() { return value; }
    public final void set($t$ x) { value = x; }
    public final void lazySet($t$ x) { value = x; }
    public final $t$ getAndSet($t$ x) { return Intrinsics.getAndSet$T$(this, VALUE, x); }
    public final $t$ getAndAdd($t$ delta) { return Intrinsics.getAndAdd$T$(this, VALUE, delta); }
    public final $t$ addAndGet($t$ delta) { return Intrinsics.getAndAdd$T$(this, VALUE, delta) + delta; }
    public final $t$ getAndIncrement() { return Intrinsics.getAndAdd$T$(this, VALUE, 1); }
    public final $t$ getAndDecrement() { return Intrinsics.getAndAdd$T$(this, VALUE, -1); }
    public final $t$ incrementAndGet() { return Intrinsics.getAndAdd$T$(this, VALUE, 1) + 1; }
    public final $t$ decrementAndGet() { return Intrinsics.getAndAdd$T$(this, VALUE, -1) - 1; }
    public final boolean compareAndSet($t$ old, $t$ x) { return Intrinsics.compareAndSet$T$(this, VALUE, old, x); }
    //# each Update:Accumulate:result in getAndUpdate:getAndAccumulate:old updateAndGet:accumulateAndGet:next

    public final $t$ $Update$($T$UnaryOperator f) {
        while (true) {
            $t$ old = value, next = f.applyAs$T$(old);
            if (compareAndSet(old, next)) return $result$;
        }
    }

    public final $t$ $Accumulate$($t$ x, $T$BinaryOperator f) {
        while (true) {
            $t$ old = value, next = f.applyAs$T$(old, x);
            if (compareAndSet(old, next)) return $result$;
        }
    }
    //# end

    //# each Target in int long float double
    public $Target$ $Target$Value() { return ($Target$) value; }
    //# end
    public String toString() { return String.valueOf(value); }
}
//# file Atomic$Box$Array
public class Atomic$Box$Array implements Serializable {
    private final $t$[] array;

    public Atomic$Box$Array(int length) { array = new $t$[length]; }
    public Atomic$Box$Array($t$[] values) { array = values.clone(); }

    private long offset(int i) {
        if (i < 0 || i >= array.length) throw Errors.arrayIndex(i, array.length);
        return Intrinsics.ARRAY_BASE + (long) i * $Box$.BYTES;
    }

    public final int length() { return array.length; }
    public final $t$ get(int i) { return Intrinsics.get$T$Volatile(array, offset(i)); }
    public final void set(int i, $t$ x) { Intrinsics.put$T$Volatile(array, offset(i), x); }
    public final void lazySet(int i, $t$ x) { set(i, x); }
    public final $t$ getAndSet(int i, $t$ x) { return Intrinsics.getAndSet$T$(array, offset(i), x); }
    public final $t$ getAndAdd(int i, $t$ delta) { return Intrinsics.getAndAdd$T$(array, offset(i), delta); }
    public final $t$ addAndGet(int i, $t$ delta) { return getAndAdd(i, delta) + delta; }
    public final $t$ getAndIncrement(int i) { return getAndAdd(i, 1); }
    public final $t$ getAndDecrement(int i) { return getAndAdd(i, -1); }
    public final $t$ incrementAndGet(int i) { return getAndAdd(i, 1) + 1; }
    public final $t$ decrementAndGet(int i) { return getAndAdd(i, -1) - 1; }
    public String toString() { return Arrays.toString(array); }

    public final boolean compareAndSet(int i, $t$ old, $t$ x) {
        return Intrinsics.compareAndSet$T$(array, offset(i), old, x);
    }
    //# each Update:Accumulate:result in getAndUpdate:getAndAccumulate:old updateAndGet:accumulateAndGet:next

    public final $t$ $Update$(int i, $T$UnaryOperator f) {
        while (true) {
            $t$ old = get(i), next = f.applyAs$T$(old);
            if (compareAndSet(i, old, next)) return $result$;
        }
    }

    public final $t$ $Accumulate$(int i, $t$ x, $T$BinaryOperator f) {
        while (true) {
            $t$ old = get(i), next = f.applyAs$T$(old, x);
            if (compareAndSet(i, old, next)) return $result$;
        }
    }
    //# end
}
//# end
//# file AtomicBoolean
public class AtomicBoolean implements Serializable {
    private volatile int value;

    public AtomicBoolean() {}
    public AtomicBoolean(boolean value) { set(value); }

    public final boolean get() { return value != 0; }
    public final void set(boolean x) { value = x ? 1 : 0; }
    public final void lazySet(boolean x) { set(x); }
    public String toString() { return String.valueOf(get()); }

    public final boolean getAndSet(boolean x) {
        return Intrinsics.getAndSetInt(this, Intrinsics.FIRST_FIELD, x ? 1 : 0) != 0;
    }

    public final boolean compareAndSet(boolean old, boolean x) {
        return Intrinsics.compareAndSetInt(this, Intrinsics.FIRST_FIELD, old ? 1 : 0, x ? 1 : 0);
    }
}
//# file AtomicReference
public class AtomicReference<V> implements Serializable {
    private volatile V value;

    public AtomicReference() {}
    public AtomicReference(V value) { this.value = value; }

    public final V get() { return value; }
    public final void set(V x) { value = x; }
    public final void lazySet(V x) { value = x; }
    public String toString() { return String.valueOf(value); }

    public final boolean compareAndSet(V old, V x) {
        return Intrinsics.compareAndSetReference(this, Intrinsics.FIRST_FIELD, old, x);
    }

    public final V getAndSet(V x) {
        while (true) {
            V old = value;
            if (compareAndSet(old, x)) return old;
        }
    }
    //# each Update:Accumulate:result in getAndUpdate:getAndAccumulate:old updateAndGet:accumulateAndGet:next

    public final V $Update$(UnaryOperator<V> f) {
        while (true) {
            V old = value, next = f.apply(old);
            if (compareAndSet(old, next)) return $result$;
        }
    }

    public final V $Accumulate$(V x, BinaryOperator<V> f) {
        while (true) {
            V old = value, next = f.apply(old, x);
            if (compareAndSet(old, next)) return $result$;
        }
    }
    //# end
}
//# file AtomicReferenceArray
public class AtomicReferenceArray<E> implements Serializable {
    private final AtomicReference<E>[] cells;

    public AtomicReferenceArray(int length) { this((E[]) new Object[length]); }

    public AtomicReferenceArray(E[] values) {
        cells = new AtomicReference[values.length];
        for (int i = 0; i < values.length; i++) cells[i] = new AtomicReference<>(values[i]);
    }

    public final int length() { return cells.length; }
    public final E get(int i) { return cells[i].get(); }
    public final void set(int i, E x) { cells[i].set(x); }
    public final E getAndSet(int i, E x) { return cells[i].getAndSet(x); }
    public final boolean compareAndSet(int i, E old, E x) { return cells[i].compareAndSet(old, x); }
    public final E updateAndGet(int i, UnaryOperator<E> f) { return cells[i].updateAndGet(f); }
    public String toString() { return Arrays.toString(cells); }
}
//# each t:T:Kind in long:Long:Adder double:Double:Adder long:Long:Accumulator double:Double:Accumulator
//# file $T$$Kind$
public class $T$$Kind$ extends Number {
    private final AtomicLong cell = new AtomicLong();

    //# only long
    private static long toBits(long x) { return x; }
    private static long fromBits(long bits) { return bits; }
    //# end
    //# only double
    private static long toBits(double x) { return Double.doubleToRawLongBits(x); }
    private static double fromBits(long bits) { return Double.longBitsToDouble(bits); }
    //# end
    //# each Target in int long float double
    public $Target$ $Target$Value() { return ($Target$) fromBits(cell.get()); }
    //# end
    public String toString() { return String.valueOf($t$Value()); }
    //# each t in $T$$Kind$
    //# only LongAdder

    public void add(long x) { cell.getAndAdd(x); }
    public void increment() { add(1); }
    public void decrement() { add(-1); }
    //# end
    //# only DoubleAdder

    public void add(double x) {
        while (true) {
            long old = cell.get();
            if (cell.compareAndSet(old, toBits(fromBits(old) + x))) return;
        }
    }
    //# end
    //# end
    //# each t:u in $Kind$:$t$
    //# only Adder

    public $u$ sum() { return $u$Value(); }
    public void reset() { cell.set(0); }
    public $u$ sumThenReset() { return fromBits(cell.getAndSet(0)); }
    //# end
    //# only Accumulator

    private final $T$BinaryOperator function;
    private final $u$ identity;

    public $T$Accumulator($T$BinaryOperator function, $u$ identity) {
        this.function = function;
        this.identity = identity;
        reset();
    }

    public void accumulate($u$ x) {
        while (true) {
            long old = cell.get();
            if (cell.compareAndSet(old, toBits(function.applyAs$T$(fromBits(old), x)))) return;
        }
    }

    public $u$ get() { return $u$Value(); }
    public void reset() { cell.set(toBits(identity)); }
    public $u$ getThenReset() { return fromBits(cell.getAndSet(toBits(identity))); }
    //# end
    //# end
}
//# end
