package java.lang;

//# file Cloneable
public interface Cloneable {}
//# file Runnable
public interface Runnable {
    void run();
}
//# file AutoCloseable
public interface AutoCloseable {
    void close() throws Exception;
}
//# file Comparable
public interface Comparable<T> {
    int compareTo(T other);
}
//# file Appendable
public interface Appendable {
    Appendable append(CharSequence text) throws java.io.IOException;
    Appendable append(CharSequence text, int start, int end) throws java.io.IOException;
    Appendable append(char c) throws java.io.IOException;
}
//# each Name in Override FunctionalInterface SafeVarargs
//# file $Name$
public @interface $Name$ {}
//# end
//# file Deprecated
public @interface Deprecated {
    String since() default "";
    boolean forRemoval() default false;
}
//# file SuppressWarnings
public @interface SuppressWarnings {
    String[] value();
}
