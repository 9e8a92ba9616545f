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

    public static void set(Object array, int index, Object value) {
        if (array instanceof Object[]) ((Object[]) array)[index] = value;
        //# each boolean byte char short int long float double
        if (array instanceof $t$[]) (($t$[]) array)[index] = ($Box$) value;
        //# end
    }

    public static Object newInstance(Class<?> component, int... lengths) {
        if (lengths.length == 1) return newArray(component, lengths[0]);
        int[] rest = java.util.Arrays.copyOfRange(lengths, 1, lengths.length);
        Object[] rows = (Object[]) newArray(newInstance(component, rest).getClass(), lengths[0]);
        for (int i = 0; i < rows.length; i++) rows[i] = newInstance(component, rest);
        return rows;
    }
}
