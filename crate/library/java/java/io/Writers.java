package java.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

//# file Writer
public abstract class Writer implements Appendable, Closeable, Flushable {
    protected Writer() {}

    public abstract void write(char[] chars, int offset, int count) throws IOException;
    public abstract void flush() throws IOException;
    public abstract void close() throws IOException;
    public void write(int c) throws IOException { write(new char[] {(char) c}); }
    public void write(char[] chars) throws IOException { write(chars, 0, chars.length); }
    public void write(String text) throws IOException { write(text, 0, text.length()); }

    public void write(String text, int offset, int count) throws IOException {
        write(text.toCharArray(), offset, count);
    }

    public Writer append(char c) throws IOException { return append(String.valueOf(c)); }

    public Writer append(CharSequence text, int start, int end) throws IOException {
        return append(String.valueOf(text).substring(start, end));
    }

    public Writer append(CharSequence text) throws IOException {
        write(String.valueOf(text));
        return this;
    }
}
//# file StringWriter
public class StringWriter extends Writer {
    private final StringBuffer buffer = new StringBuffer();

    public StringWriter() {}
    public StringWriter(int capacity) {}

    public void write(int c) { buffer.append((char) c); }
    public void write(char[] chars, int offset, int count) { buffer.append(chars, offset, count); }
    public void write(String text) { buffer.append(text); }
    public void write(String text, int offset, int count) { buffer.append(text, offset, offset + count); }
    public StringWriter append(char c) { return append(String.valueOf(c)); }

    public StringWriter append(CharSequence text, int start, int end) {
        return append(String.valueOf(text).substring(start, end));
    }

    public StringWriter append(CharSequence text) {
        buffer.append(text);
        return this;
    }

    public StringBuffer getBuffer() { return buffer; }
    public String toString() { return buffer.toString(); }
    public void flush() {}
    public void close() throws IOException {}
}
//# each t:Target in OutputStreamWriter:OutputStream BufferedWriter:Writer
//# file $t$
/** Holds text back until it is flushed, so a program that forgets to flush loses it, as on any JVM. */
public class $t$ extends Writer {
    private final StringBuilder pending = new StringBuilder();
    private $Target$ out;
    //# only OutputStreamWriter
    private Charset charset = StandardCharsets.UTF_8;

    public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
        this(out, Charset.forName(charset));
    }

    public OutputStreamWriter(OutputStream out, Charset charset) {
        this.out = out;
        this.charset = charset;
    }

    private void send(String text) throws IOException { out.write(text.getBytes(charset)); }
    //# end
    //# only BufferedWriter

    public BufferedWriter(Writer out, int size) { this.out = out; }

    private void send(String text) throws IOException { out.write(text); }
    public void newLine() throws IOException { write('\n'); }
    //# end

    public $t$($Target$ out) { this.out = out; }

    public void write(char[] chars, int offset, int count) throws IOException {
        if (out == null) throw new IOException("Stream closed");
        pending.append(chars, offset, count);
        if (pending.length() > 8192 && !Character.isHighSurrogate(pending.charAt(pending.length() - 1))) flush();
    }

    public void flush() throws IOException {
        if (out == null) throw new IOException("Stream closed");
        send(pending.toString());
        pending.setLength(0);
        out.flush();
    }

    public void close() throws IOException {
        if (out == null) return;
        flush();
        out.close();
        out = null;
    }
}
//# end
