package java.lang;

import java.lang.reflect.Array;
import jdk.internal.misc.VM;

//# each Name:Parent in Exception:Throwable Error:Throwable RuntimeException:Exception
//# file $Name$
public class $Name$ extends $Parent$ {
    public $Name$() {}
    public $Name$(String message) { super(message); }
    public $Name$(String message, Throwable cause) { super(message, cause); }
    public $Name$(Throwable cause) { super(cause); }

    protected $Name$(String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
        super(message, cause, enableSuppression, writableStackTrace);
    }
}
//# end
//# each Name:Parent in IllegalArgumentException:RuntimeException IllegalStateException:RuntimeException
//# and UnsupportedOperationException:RuntimeException SecurityException:RuntimeException
//# and ReflectiveOperationException:Exception VirtualMachineError:Error InternalError:VirtualMachineError
//# file $Name$
public class $Name$ extends $Parent$ {
    public $Name$() {}
    public $Name$(String message) { super(message); }
    public $Name$(String message, Throwable cause) { super(message, cause); }
    public $Name$(Throwable cause) { super(cause); }
}
//# end
//# each Name:Parent in ArithmeticException:RuntimeException ArrayStoreException:RuntimeException
//# and ClassCastException:RuntimeException NegativeArraySizeException:RuntimeException
//# and IllegalMonitorStateException:RuntimeException NumberFormatException:IllegalArgumentException
//# and IllegalThreadStateException:IllegalArgumentException CloneNotSupportedException:Exception
//# and InterruptedException:Exception ClassNotFoundException:ReflectiveOperationException
//# and IllegalAccessException:ReflectiveOperationException InstantiationException:ReflectiveOperationException
//# and NoSuchFieldException:ReflectiveOperationException NoSuchMethodException:ReflectiveOperationException
//# and OutOfMemoryError:VirtualMachineError StackOverflowError:VirtualMachineError LinkageError:Error
//# and NoClassDefFoundError:LinkageError ClassFormatError:LinkageError ClassCircularityError:LinkageError
//# and VerifyError:LinkageError UnsatisfiedLinkError:LinkageError BootstrapMethodError:LinkageError
//# and IncompatibleClassChangeError:LinkageError AbstractMethodError:IncompatibleClassChangeError
//# and IllegalAccessError:IncompatibleClassChangeError InstantiationError:IncompatibleClassChangeError
//# and NoSuchFieldError:IncompatibleClassChangeError NoSuchMethodError:IncompatibleClassChangeError
//# file $Name$
public class $Name$ extends $Parent$ {
    public $Name$() {}
    public $Name$(String message) { super(message); }
}
//# end
//# each Kind:Parent:Word in :RuntimeException:Index Array:IndexOutOfBoundsException:Array
//# and String:IndexOutOfBoundsException:String
//# file $Kind$IndexOutOfBoundsException
public class $Kind$IndexOutOfBoundsException extends $Parent$ {
    public $Kind$IndexOutOfBoundsException() {}
    public $Kind$IndexOutOfBoundsException(String message) { super(message); }

    public $Kind$IndexOutOfBoundsException(int index) {
        super("$Word$" + ("$Kind$".isEmpty() ? "" : " index") + " out of range: " + index);
    }
}
//# end
//# file NullPointerException
public class NullPointerException extends RuntimeException {
    public NullPointerException() {}
    public NullPointerException(String message) { super(message); }

    public String getMessage() {
        String message = super.getMessage();
        return message != null || backtrace == null ? message : VM.nullPointerMessage(backtrace);
    }
}
//# file MatchException
public final class MatchException extends RuntimeException {
    public MatchException(String message, Throwable cause) { super(message, cause); }
}
//# file ExceptionInInitializerError
public class ExceptionInInitializerError extends LinkageError {
    public ExceptionInInitializerError() {}
    public ExceptionInInitializerError(String message) { super(message); }
    public ExceptionInInitializerError(Throwable cause) { initCause(cause); }

    public Throwable getException() { return getCause(); }
}
//# file AssertionError
public class AssertionError extends Error {
    public AssertionError() {}
    public AssertionError(String message, Throwable cause) { super(message, cause); }
    //# each boolean char int long float double
    public AssertionError($t$ detail) { super(String.valueOf(detail)); }
    //# end

    public AssertionError(Object detail) {
        super(String.valueOf(detail));
        if (detail instanceof Throwable) initCause((Throwable) detail);
    }
}
