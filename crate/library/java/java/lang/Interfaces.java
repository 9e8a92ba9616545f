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
//# file Override
import static java.lang.annotation.ElementType.*;
import java.lang.annotation.Target;
@Target(METHOD)
public @interface Override {}
//# file FunctionalInterface
import static java.lang.annotation.ElementType.*;
import java.lang.annotation.Target;
@Target(TYPE)
public @interface FunctionalInterface {}
//# file SafeVarargs
import static java.lang.annotation.ElementType.*;
import java.lang.annotation.Target;
@Target({CONSTRUCTOR, METHOD})
public @interface SafeVarargs {}
//# file Deprecated
import static java.lang.annotation.ElementType.*;
import java.lang.annotation.Target;
@Target({CONSTRUCTOR, FIELD, LOCAL_VARIABLE, METHOD, PACKAGE, MODULE, PARAMETER, TYPE})
public @interface Deprecated {
    String since() default "";
    boolean forRemoval() default false;
}
//# file SuppressWarnings
import static java.lang.annotation.ElementType.*;
import java.lang.annotation.Target;
@Target({TYPE, FIELD, METHOD, PARAMETER, CONSTRUCTOR, LOCAL_VARIABLE, MODULE})
public @interface SuppressWarnings {
    String[] value();
}
