import java.util.*;

public class GenericStack<T> {
    private T[] items = new T[10];
    private static T last;

    T make() { return new T(); }

    T larger(T a, T b) { return a > b ? a : b; }

    boolean holds(Object o) { return o instanceof T; }

    public static void main(String[] args) {
        List<Object> things = new ArrayList<String>();
        GenericStack<String>[] stacks = new GenericStack<String>[2];
    }
}
