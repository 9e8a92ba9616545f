package java.lang;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.ArrayList;
import jdk.internal.misc.VM;

/** Every field is valid at zero, because the virtual machine makes its own exceptions without a constructor. */
public class Throwable implements Serializable {
    private String detailMessage;
    Object backtrace;
    private Throwable cause;
    private boolean causeIsSet, noSuppression, noStackTrace;
    /** Decoded from the backtrace when first asked for. */
    private StackTraceElement[] stackTrace;
    private Throwable[] suppressed;

    public Throwable() { fillInStackTrace(); }

    public Throwable(String message) {
        detailMessage = message;
        fillInStackTrace();
    }

    public Throwable(String message, Throwable cause) { this(message, cause, true, true); }
    public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }

    protected Throwable(String message, Throwable cause, boolean enableSuppression, boolean writableStackTrace) {
        detailMessage = message;
        this.cause = cause;
        causeIsSet = true;
        noSuppression = !enableSuppression;
        noStackTrace = !writableStackTrace;
        if (writableStackTrace) fillInStackTrace();
    }

    public String getMessage() { return detailMessage; }
    public String getLocalizedMessage() { return getMessage(); }
    public Throwable getCause() { return cause; }

    public Throwable initCause(Throwable cause) {
        if (causeIsSet) {
            throw new IllegalStateException("Can't overwrite cause with " + (cause == null ? "a null" : cause), this);
        }
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        causeIsSet = true;
        return this;
    }

    public String toString() {
        String message = getLocalizedMessage();
        return message == null ? getClass().getName() : getClass().getName() + ": " + message;
    }

    public Throwable fillInStackTrace() {
        if (!noStackTrace) backtrace = VM.backtrace(this);
        stackTrace = null;
        return this;
    }

    public StackTraceElement[] getStackTrace() {
        if (stackTrace == null) {
            String[] parts = backtrace == null ? new String[0] : VM.decodeBacktrace(backtrace);
            stackTrace = new StackTraceElement[parts.length / 4];
            for (int i = 0; i < parts.length; i += 4) {
                int line = Integer.parseInt(parts[i + 3]);
                stackTrace[i / 4] = new StackTraceElement(parts[i], parts[i + 1], parts[i + 2], line);
            }
        }
        return stackTrace.clone();
    }

    public void setStackTrace(StackTraceElement[] trace) {
        if (!noStackTrace) stackTrace = trace.clone();
    }

    public final void addSuppressed(Throwable exception) {
        if (exception == this) throw new IllegalArgumentException("Self-suppression not permitted", exception);
        if (exception == null) throw new NullPointerException("Cannot suppress a null exception.");
        if (noSuppression) return;
        Throwable[] old = getSuppressed();
        suppressed = new Throwable[old.length + 1];
        System.arraycopy(old, 0, suppressed, 0, old.length);
        suppressed[old.length] = exception;
    }

    public final Throwable[] getSuppressed() { return suppressed == null ? new Throwable[0] : suppressed.clone(); }
    public void printStackTrace() { printStackTrace(System.err); }
    public void printStackTrace(PrintStream out) { out.print(traceText()); }
    public void printStackTrace(PrintWriter out) { out.print(traceText()); }

    private String traceText() {
        StringBuilder text = new StringBuilder();
        describe(text, "", "", new StackTraceElement[0], new ArrayList<>());
        return text.toString();
    }

    /** Appends this exception, less the frames that it shares with the {@code outer} trace, and those it holds. */
    private void describe(StringBuilder text, String indent, String role, StackTraceElement[] outer,
            ArrayList<Throwable> seen) {
        text.append(indent).append(role);
        if (seen.contains(this)) {
            text.append("[CIRCULAR REFERENCE: ").append(this).append("]\n");
            return;
        }
        seen.add(this);
        text.append(this).append('\n');
        StackTraceElement[] trace = getStackTrace();
        int shared = 0;
        while (shared < trace.length && shared < outer.length
                && trace[trace.length - 1 - shared].equals(outer[outer.length - 1 - shared])) {
            shared++;
        }
        for (int i = 0; i < trace.length - shared; i++) text.append(indent + "\tat " + trace[i] + "\n");
        if (shared > 0) text.append(indent + "\t... " + shared + " more\n");
        for (Throwable other : getSuppressed()) other.describe(text, indent + "\t", "Suppressed: ", trace, seen);
        Throwable cause = getCause();
        if (cause != null) cause.describe(text, indent, "Caused by: ", trace, seen);
    }
}
