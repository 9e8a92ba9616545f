package java.io;

import java.nio.charset.Charset;
import java.util.Arrays;

//# file OutputStream
public abstract class OutputStream implements Closeable, Flushable {
    public OutputStream() {}

    public abstract void write(int b) throws IOException;
    public void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }
    public void flush() throws IOException {}
    public void close() throws IOException {}

    public void write(byte[] bytes, int offset, int count) throws IOException {
        for (int i = 0; i < count; i++) write(bytes[offset + i]);
    }
}
//# file FilterOutputStream
public class FilterOutputStream extends OutputStream {
    protected OutputStream out;

    public FilterOutputStream(OutputStream out) { this.out = out; }

    public void write(int b) throws IOException { out.write(b); }
    public void flush() throws IOException { out.flush(); }

    public void close() throws IOException {
        flush();
        out.close();
    }
}
//# file BufferedOutputStream
public class BufferedOutputStream extends FilterOutputStream {
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private final int size;

    public BufferedOutputStream(OutputStream out) { this(out, 8192); }

    public BufferedOutputStream(OutputStream out, int size) {
        super(out);
        this.size = size;
    }

    public void write(int b) throws IOException { write(new byte[] {(byte) b}); }

    public void write(byte[] bytes, int offset, int count) throws IOException {
        pending.write(bytes, offset, count);
        if (pending.size() > size) flush();
    }

    public void flush() throws IOException {
        pending.writeTo(out);
        pending.reset();
        out.flush();
    }
}
//# file ByteArrayOutputStream
public class ByteArrayOutputStream extends OutputStream {
    protected byte[] buf;
    protected int count;

    public ByteArrayOutputStream() { this(32); }
    public ByteArrayOutputStream(int size) { buf = new byte[size]; }

    public void write(int b) { writeBytes(new byte[] {(byte) b}); }
    public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }

    public void write(byte[] bytes, int offset, int length) {
        if (count + length > buf.length) buf = Arrays.copyOf(buf, 2 * count + length);
        System.arraycopy(bytes, offset, buf, count, length);
        count += length;
    }

    public void writeTo(OutputStream out) throws IOException { out.write(buf, 0, count); }
    public void reset() { count = 0; }
    public int size() { return count; }
    public byte[] toByteArray() { return Arrays.copyOf(buf, count); }
    public String toString() { return new String(buf, 0, count); }
    public String toString(Charset charset) { return new String(buf, 0, count, charset); }

    public String toString(String charset) throws UnsupportedEncodingException {
        return new String(toByteArray(), charset);
    }
}
