package java.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

//# file Reader
public abstract class Reader implements Readable, Closeable {
    protected Reader() {}

    public abstract int read(char[] chars, int offset, int count) throws IOException;
    public abstract void close() throws IOException;
    public int read(char[] chars) throws IOException { return read(chars, 0, chars.length); }
    public boolean ready() throws IOException { return false; }

    public int read() throws IOException {
        char[] one = new char[1];
        return read(one) < 0 ? -1 : one[0];
    }

    public String readAllAsString() throws IOException {
        StringBuilder text = new StringBuilder();
        char[] block = new char[1024];
        for (int count; (count = read(block)) >= 0; ) text.append(block, 0, count);
        return text.toString();
    }

    public long skip(long count) throws IOException {
        long skipped = 0;
        while (skipped < count && read() >= 0) skipped++;
        return skipped;
    }

    public long transferTo(Writer out) throws IOException {
        String text = readAllAsString();
        out.write(text);
        return text.length();
    }

    public List<String> readAllLines() throws IOException { return readAllAsString().lines().toList(); }
}
//# file ChunkReader
/** A reader whose text arrives a string at a time. */
abstract class ChunkReader extends Reader {
    String chunk = "";
    int at;

    /** More text, or null at the end. */
    abstract String nextChunk() throws IOException;

    public boolean ready() throws IOException {
        if (chunk == null) throw new IOException("Stream closed");
        while (at == chunk.length()) {
            String next = nextChunk();
            if (next == null) return false;
            chunk = next;
            at = 0;
        }
        return true;
    }

    public int read() throws IOException { return ready() ? chunk.charAt(at++) : -1; }

    public int read(char[] chars, int offset, int count) throws IOException {
        if (!ready()) return -1;
        count = Math.min(count, chunk.length() - at);
        chunk.getChars(at, at += count, chars, offset);
        return count;
    }
}
//# file StringReader
public class StringReader extends ChunkReader {
    public StringReader(String text) { chunk = text.toString(); }

    String nextChunk() { return null; }
    public void close() { chunk = null; }
}
//# file InputStreamReader
public class InputStreamReader extends ChunkReader {
    private final InputStream in;
    private final Charset charset;
    private final byte[] block = new byte[1024];

    public InputStreamReader(InputStream in) { this(in, StandardCharsets.UTF_8); }

    public InputStreamReader(InputStream in, String charset) throws UnsupportedEncodingException {
        this(in, Charset.forName(charset));
    }

    public InputStreamReader(InputStream in, Charset charset) {
        this.in = Objects.requireNonNull(in);
        this.charset = charset;
    }

    /** Reads on until a block ends in ASCII, so that no character is cut in two. */
    String nextChunk() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int count; (count = in.read(block)) > 0; ) {
            bytes.write(block, 0, count);
            if (block[count - 1] >= 0 && !charset.name().startsWith("UTF-16")) break;
        }
        return bytes.size() == 0 ? null : bytes.toString(charset);
    }

    public void close() throws IOException {
        chunk = null;
        in.close();
    }
}
//# file BufferedReader
public class BufferedReader extends ChunkReader {
    private final Reader in;
    private final char[] block = new char[1024];

    public BufferedReader(Reader in) { this.in = Objects.requireNonNull(in); }
    public BufferedReader(Reader in, int size) { this(in); }

    String nextChunk() throws IOException {
        int count = in.read(block);
        return count < 0 ? null : new String(block, 0, count);
    }

    public String readLine() throws IOException {
        if (!ready()) return null;
        StringBuilder line = new StringBuilder();
        while (at < chunk.length() || ready()) {
            char c = chunk.charAt(at++);
            if (c == '\r' && ready() && chunk.charAt(at) == '\n') at++;
            if (c == '\n' || c == '\r') break;
            line.append(c);
        }
        return line.toString();
    }

    private String uncheckedLine() {
        try {
            return readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Stream<String> lines() { return Stream.generate(this::uncheckedLine).takeWhile(Objects::nonNull); }

    public void close() throws IOException {
        chunk = null;
        in.close();
    }
}
