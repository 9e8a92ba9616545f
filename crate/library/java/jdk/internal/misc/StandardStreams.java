package jdk.internal.misc;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;

//# file StandardInput
public final class StandardInput extends InputStream {
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    public int read(byte[] bytes, int offset, int count) {
        Objects.checkFromIndexSize(offset, count, bytes.length);
        return count == 0 ? 0 : VM.readStdin(bytes, offset, count);
    }
}
//# file StandardOutput
/** Standard output or error. A PrintStream hands it characters, which the virtual machine encodes. */
public final class StandardOutput extends OutputStream {
    public final int fd;

    public StandardOutput(int fd) { this.fd = fd; }

    public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }

    public void write(byte[] bytes, int offset, int count) {
        Objects.checkFromIndexSize(offset, count, bytes.length);
        VM.writeBytes(fd, bytes, offset, count);
    }
}
