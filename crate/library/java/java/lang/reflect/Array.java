package java.lang.reflect;

public final class Array {
    private Array() {}

    private static native Object newArray(Class<?> component, int length);
    public static native int getLength(Object array);
    public static Object newInstance(Class<?> component, int length) { return newArray(component, length); }

    public static Object get(Object array, int index) {
        //# each boolean byte char short int long float double
        if (array instanceof $t$[]) return (($t$[]) array)[index];
        //# end
        return ((Object[]) array)[index];
    }
}
