package java.lang;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

public class ThreadLocal<T> {
    private Supplier<? extends T> supplier;

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
        ThreadLocal<S> local = new ThreadLocal<>();
        local.supplier = supplier;
        return local;
    }

    private static Map<Object, Object> values() {
        Thread thread = Thread.currentThread();
        if (thread.locals == null) thread.locals = new HashMap<>();
        return thread.locals;
    }

    protected T initialValue() { return supplier == null ? null : supplier.get(); }
    public void set(T value) { values().put(this, value); }
    public void remove() { values().remove(this); }

    public T get() {
        if (!values().containsKey(this)) set(initialValue());
        return (T) values().get(this);
    }
}
