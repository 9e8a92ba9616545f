package java.util;

import java.util.function.*;
import java.util.stream.*;

//# each t:T:get:G:In:Out in int:Int:getAsInt::: long:Long:getAsLong::: double:Double:getAsDouble:::
//# and T::get:<T>:<?~super~T>:<?~extends~T>
//# file Optional$T$
public final class Optional$T$$G$ {
    private $t$ value;
    private boolean present;

    private Optional$T$() {}

    public static $G$ Optional$T$$G$ empty() { return new Optional$T$$G$(); }

    public static $G$ Optional$T$$G$ of($t$ value) {
        //# only T
        Objects.requireNonNull(value);
        //# end
        Optional$T$$G$ result = new Optional$T$$G$();
        result.value = value;
        result.present = true;
        return result;
    }

    public boolean isPresent() { return present; }
    public boolean isEmpty() { return !present; }
    public $t$ $get$() { return orElseThrow(); }
    public $t$ orElse($t$ other) { return present ? value : other; }
    public $t$ orElseGet($T$Supplier$Out$ other) { return present ? value : other.$get$(); }
    public $T$Stream$G$ stream() { return present ? $T$Stream.of(value) : $T$Stream.empty(); }
    public String toString() { return present ? "Optional$T$[" + value + "]" : "Optional$T$.empty"; }
    public int hashCode() { return Objects.hashCode(value); }

    public boolean equals(Object other) {
        if (!(other instanceof Optional$T$)) return false;
        Optional$T$$G$ that = (Optional$T$$G$) other;
        return present == that.present && Objects.equals(value, that.value);
    }

    public $t$ orElseThrow() {
        if (!present) throw new NoSuchElementException("No value present");
        return value;
    }

    public <X extends Throwable> $t$ orElseThrow(Supplier<? extends X> exception) throws X {
        if (!present) throw exception.get();
        return value;
    }

    public void ifPresent($T$Consumer$In$ action) {
        if (present) action.accept(value);
    }

    public void ifPresentOrElse($T$Consumer$In$ action, Runnable otherwise) {
        if (present) action.accept(value);
        else otherwise.run();
    }
    //# only T

    public static <T> Optional<T> ofNullable(T value) { return value == null ? empty() : of(value); }
    public Optional<T> filter(Predicate<? super T> test) { return !present || test.test(value) ? this : empty(); }

    public <U> Optional<U> map(Function<? super T, ? extends U> f) {
        return present ? ofNullable(f.apply(value)) : empty();
    }

    public <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> f) {
        return present ? Objects.requireNonNull((Optional<U>) f.apply(value)) : empty();
    }

    public Optional<T> or(Supplier<? extends Optional<? extends T>> other) {
        return present ? this : Objects.requireNonNull((Optional<T>) other.get());
    }
    //# end
}
//# end
