package java.io;

//# file IOException
public class IOException extends Exception {
    public IOException() {}
    public IOException(String message) { super(message); }
    public IOException(String message, Throwable cause) { super(message, cause); }
    public IOException(Throwable cause) { super(cause); }
}
//# each Name in EOFException FileNotFoundException UnsupportedEncodingException
//# file $Name$
public class $Name$ extends IOException {
    public $Name$() {}
    public $Name$(String message) { super(message); }
}
//# end
//# file UncheckedIOException
public class UncheckedIOException extends RuntimeException {
    public UncheckedIOException(String message, IOException cause) { super(message, cause); }
    public UncheckedIOException(IOException cause) { super(cause); }

    public IOException getCause() { return (IOException) super.getCause(); }
}
