package java.io;

//# file Serializable
public interface Serializable {}
//# file Serial
import static java.lang.annotation.ElementType.*;
import java.lang.annotation.Target;
@Target({METHOD, FIELD})
public @interface Serial {}
//# file Closeable
public interface Closeable extends AutoCloseable {
    void close() throws IOException;
}
//# file Flushable
public interface Flushable {
    void flush() throws IOException;
}
