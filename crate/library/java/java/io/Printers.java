package java.io;

import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;
import jdk.internal.misc.StandardOutput;
import jdk.internal.misc.VM;

// PrintStream and PrintWriter differ only in what they write to.
//# each t:Parent in PrintStream:FilterOutputStream PrintWriter:Writer
//# file $t$
public class $t$ extends $Parent$ implements Appendable {
    private boolean autoFlush, trouble, closed;
    //# only PrintStream
    private Charset charset;

    public PrintStream(OutputStream out) { super(out); }
    public PrintStream(OutputStream out, boolean autoFlush) { this(out, autoFlush, (Charset) null); }

    public PrintStream(OutputStream out, boolean autoFlush, String charset) throws UnsupportedEncodingException {
        this(out, autoFlush, Charset.forName(charset));
    }

    public PrintStream(OutputStream out, boolean autoFlush, Charset charset) {
        super(out);
        this.autoFlush = autoFlush;
        this.charset = charset;
    }

    public void write(int b) { writeBytes(new byte[] {(byte) b}); }
    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }

    public void write(byte[] bytes, int offset, int count) {
        try {
            if (closed) trouble = true;
            else out.write(bytes, offset, count);
        } catch (IOException e) {
            trouble = true;
        }
        if (autoFlush) flush();
    }

    private void put(String text) {
        if (out instanceof StandardOutput && !closed) {
            VM.write(((StandardOutput) out).fd, text.toCharArray(), 0, text.length());
        } else {
            writeBytes(charset == null ? text.getBytes() : text.getBytes(charset));
        }
    }
    //# end
    //# only PrintWriter
    protected Writer out;

    public PrintWriter(Writer out) { this.out = out; }
    public PrintWriter(OutputStream out) { this(out, false); }
    public PrintWriter(OutputStream out, boolean autoFlush) { this(new OutputStreamWriter(out), autoFlush); }

    public PrintWriter(OutputStream out, boolean autoFlush, Charset charset) {
        this(new OutputStreamWriter(out, charset), autoFlush);
    }

    public PrintWriter(Writer out, boolean autoFlush) {
        this.out = out;
        this.autoFlush = autoFlush;
    }

    public void write(int c) { put(String.valueOf((char) c)); }
    public void write(char[] chars) { put(new String(chars)); }
    public void write(char[] chars, int offset, int count) { put(new String(chars, offset, count)); }
    public void write(String text, int offset, int count) { put(text.substring(offset, offset + count)); }
    public void write(String text) { put(text); }

    private void put(String text) {
        try {
            if (closed) trouble = true;
            else out.write(text);
        } catch (IOException e) {
            trouble = true;
        }
    }
    //# end

    /** Writes at once, so that the lines of different threads do not mix. */
    private void putLine(String text) {
        put(text + "\n");
        if (autoFlush) flush();
    }

    public void println() { putLine(""); }
    public void print(String text) { put(text == null ? "null" : text); }
    public void println(String text) { putLine(text); }
    //# each Type in boolean char int long float double char[] Object
    public void print($Type$ x) { print(String.valueOf(x)); }
    public void println($Type$ x) { putLine(String.valueOf(x)); }
    //# end
    public $t$ printf(String format, Object... args) { return format(format, args); }
    public $t$ printf(Locale locale, String format, Object... args) { return format(locale, format, args); }
    public $t$ format(String format, Object... args) { return format((Locale) null, format, args); }

    public $t$ format(Locale locale, String format, Object... args) {
        StringBuilder text = new StringBuilder();
        try {
            new Formatter(text, locale).format(format, args);
        } finally {
            put(text.toString());
        }
        if (autoFlush) flush();
        return this;
    }

    public $t$ append(char c) { return append(String.valueOf(c)); }

    public $t$ append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public $t$ append(CharSequence text) {
        put(String.valueOf(text));
        return this;
    }

    public void flush() {
        try {
            if (!closed) out.flush();
        } catch (IOException e) {
            trouble = true;
        }
    }

    public void close() {
        try {
            if (!closed) out.close();
        } catch (IOException e) {
            trouble = true;
        }
        closed = true;
    }

    public boolean checkError() {
        flush();
        return trouble;
    }
}
//# end
