package java.io;

import java.nio.ByteBuffer;

//# file DataInputStream
public class DataInputStream extends FilterInputStream {
    public DataInputStream(InputStream in) { super(in); }

    private ByteBuffer take(int count) throws IOException {
        byte[] bytes = readNBytes(count);
        if (bytes.length < count) throw new EOFException();
        return ByteBuffer.wrap(bytes);
    }

    public final void readFully(byte[] bytes) throws IOException { take(bytes.length).get(bytes); }
    public final boolean readBoolean() throws IOException { return readByte() != 0; }
    public final byte readByte() throws IOException { return take(1).get(); }
    //# each char short int long float double
    public final $t$ read$T$() throws IOException { return take($Box$.BYTES).get$T$(); }
    //# end
    public final int readUnsignedByte() throws IOException { return readByte() & 0xff; }
    public final int readUnsignedShort() throws IOException { return readChar(); }
    public final int skipBytes(int count) throws IOException { return (int) skip(count); }
    public final String readUTF() throws IOException { return new String(take(readChar()).array()); }
}
//# file DataOutputStream
public class DataOutputStream extends FilterOutputStream {
    public DataOutputStream(OutputStream out) { super(out); }

    public final void writeBoolean(boolean x) throws IOException { write(x ? 1 : 0); }
    public final void writeByte(int x) throws IOException { write(x); }
    //# each t:T:Given:size in char:Char:int:2 short:Short:int:2 int:Int:int:4 long:Long:long:8 float:Float:float:4
    //# and double:Double:double:8

    public final void write$T$($Given$ x) throws IOException {
        write(ByteBuffer.allocate($size$).put$T$(($t$) x).array());
    }
    //# end

    public final void writeBytes(String text) throws IOException { write(text.getBytes("ISO-8859-1")); }
    public final void writeChars(String text) throws IOException { write(text.getBytes("UTF-16BE")); }

    public final void writeUTF(String text) throws IOException {
        writeShort(text.getBytes().length);
        write(text.getBytes());
    }
}
