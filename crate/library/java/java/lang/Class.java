package java.lang;

import java.io.Serializable;

public final class Class<T> implements Serializable {
    private static final int INTERFACE = 0x200, ENUM = 0x4000;

    /** The virtual machine's number for the class. */
    private int id;
    private String name;

    private Class() {}

    private native String getName0();
    /** Null for a top-level class, empty for an anonymous one. */
    private native String getSimpleName0();
    private native Object[] enumValues0();
    public native int getModifiers();
    public native boolean isPrimitive();
    public native boolean isInstance(Object object);
    public native boolean isAssignableFrom(Class<?> other);
    public native Class<? super T> getSuperclass();
    public native Class<?>[] getInterfaces();
    public native Class<?> getComponentType();

    public String getName() {
        if (name == null) name = getName0();
        return name;
    }

    public String getSimpleName() {
        if (isArray()) return getComponentType().getSimpleName() + "[]";
        String nested = isPrimitive() ? null : getSimpleName0();
        return nested != null ? nested : getName().substring(getName().lastIndexOf('.') + 1);
    }

    public String getTypeName() { return isArray() ? getComponentType().getTypeName() + "[]" : getName(); }

    public String getCanonicalName() {
        if (isArray()) return getComponentType().getCanonicalName() + "[]";
        if (isAnonymousClass() || isLocalClass()) return null;
        return isMemberClass() ? getName().replace('$', '.') : getName();
    }

    public String getPackageName() {
        if (isArray()) return getComponentType().getPackageName();
        return isPrimitive() ? "java.lang" : getName().substring(0, Math.max(0, getName().lastIndexOf('.')));
    }

    private boolean isNested() { return !isArray() && !isPrimitive() && getSimpleName0() != null; }
    public boolean isAnonymousClass() { return isNested() && getSimpleName0().isEmpty(); }
    public boolean isMemberClass() { return isNested() && getName().endsWith("$" + getSimpleName0()); }
    public boolean isLocalClass() { return isNested() && !isAnonymousClass() && !isMemberClass(); }
    public boolean isArray() { return getComponentType() != null; }
    public boolean isInterface() { return (getModifiers() & INTERFACE) != 0; }
    public boolean isEnum() { return (getModifiers() & ENUM) != 0 && (Object) getSuperclass() == Enum.class; }
    public boolean isRecord() { return (Object) getSuperclass() == Record.class; }
    public boolean desiredAssertionStatus() { return false; }
    public T[] getEnumConstants() { return isEnum() ? (T[]) enumValues0().clone() : null; }
    public String toString() { return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName(); }

    public T cast(Object object) {
        if (object == null || isInstance(object)) return (T) object;
        throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
    }
}
