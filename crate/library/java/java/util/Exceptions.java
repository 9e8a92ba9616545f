package java.util;

//# each Name in NoSuchElementException ConcurrentModificationException
//# file $Name$
public class $Name$ extends RuntimeException {
    public $Name$() {}
    public $Name$(String message) { super(message); }
    public $Name$(String message, Throwable cause) { super(message, cause); }
    public $Name$(Throwable cause) { super(cause); }
}
//# end
//# file EmptyStackException
public class EmptyStackException extends RuntimeException {}
//# file InputMismatchException
public class InputMismatchException extends NoSuchElementException {
    public InputMismatchException() {}
    public InputMismatchException(String message) { super(message); }
}
//# file IllegalFormatException
public class IllegalFormatException extends IllegalArgumentException {
    IllegalFormatException(String message) { super(message); }
}
//# each Name in UnknownFormatConversion MissingFormatArgument MissingFormatWidth IllegalFormatConversion
//# and IllegalFormatPrecision IllegalFormatFlags FormatFlagsConversionMismatch DuplicateFormatFlags
//# file $Name$Exception
public class $Name$Exception extends IllegalFormatException {
    $Name$Exception(String message) { super(message); }
}
//# end
