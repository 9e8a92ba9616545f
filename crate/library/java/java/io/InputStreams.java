package java.io;

import java.util.Arrays;

//# file InputStream
public abstract class InputStream implements Closeable {
    public InputStream() {}

    public abstract int read() throws IOException;
    public int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }
    public int available() throws IOException { return 0; }
    public void close() throws IOException {}

    public int read(byte[] bytes, int offset, int count) throws IOException {
        int done = 0;
        for (int b; done < count && (b = read()) >= 0; done++) bytes[offset + done] = (byte) b;
        return done == 0 && count > 0 ? -1 : done;
    }

    public long skip(long count) throws IOException {
        return readNBytes(Math.clamp(count, 0, Integer.MAX_VALUE)).length;
    }

    public byte[] readNBytes(int count) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int b; bytes.size() < count && (b = read()) >= 0; ) bytes.write(b);
        return bytes.toByteArray();
    }

    public long transferTo(OutputStream out) throws IOException {
        byte[] block = new byte[8192];
        long total = 0;
        for (int count; (count = read(block)) >= 0; total += count) out.write(block, 0, count);
        return total;
    }

    public byte[] readAllBytes() throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        transferTo(all);
        return all.toByteArray();
    }
}
//# file ByteArrayInputStream
public class ByteArrayInputStream extends InputStream {
    protected byte[] buf;
    protected int pos, count;

    public ByteArrayInputStream(byte[] bytes) { this(bytes, 0, bytes.length); }

    public ByteArrayInputStream(byte[] bytes, int offset, int length) {
        buf = bytes;
        pos = offset;
        count = Math.min(bytes.length, offset + length);
    }

    public int read() { return pos < count ? buf[pos++] & 0xff : -1; }
    public int available() { return count - pos; }
    public byte[] readAllBytes() { return Arrays.copyOfRange(buf, pos, pos = count); }

    public int read(byte[] bytes, int offset, int length) {
        if (pos >= count) return -1;
        length = Math.min(length, count - pos);
        System.arraycopy(buf, pos, bytes, offset, length);
        pos += length;
        return length;
    }
}
//# file FilterInputStream
public class FilterInputStream extends InputStream {
    protected InputStream in;

    protected FilterInputStream(InputStream in) { this.in = in; }

    public int read() throws IOException { return in.read(); }
    public int read(byte[] bytes, int offset, int count) throws IOException { return in.read(bytes, offset, count); }
    public int available() throws IOException { return in.available(); }
    public void close() throws IOException { in.close(); }
}
//# file BufferedInputStream
/** Every source is in memory already, so there is nothing to buffer. */
public class BufferedInputStream extends FilterInputStream {
    public BufferedInputStream(InputStream in) { super(in); }
    public BufferedInputStream(InputStream in, int size) { super(in); }
}
