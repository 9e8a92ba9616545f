package java.lang;

import java.io.Serializable;
import jdk.internal.misc.Errors;

public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;
    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    public final String name() { return name; }
    public final int ordinal() { return ordinal; }
    public String toString() { return name; }
    public final boolean equals(Object other) { return this == other; }
    public final int hashCode() { return super.hashCode(); }
    public final int compareTo(E other) { return ordinal - other.ordinal(); }

    public final Class<E> getDeclaringClass() {
        Class<?> type = getClass();
        Class<?> parent = type.getSuperclass();
        return (Class<E>) (parent == Enum.class ? type : parent);
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        if (name == null) throw new NullPointerException("Name is null");
        for (T constant : type.getEnumConstants()) {
            if (constant.name().equals(name)) return constant;
        }
        throw Errors.argument("No enum constant " + type.getCanonicalName() + "." + name);
    }
}
