import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.zip.CRC32;

public class PacketCodec {
    static void putVarint(ByteBuffer b, long v) {
        for (v = v << 1 ^ v >> 63; (v & ~0x7FL) != 0; v >>>= 7) b.put((byte) (v & 0x7F | 0x80));
        b.put((byte) v);
    }

    static long getVarint(ByteBuffer b) {
        long v = 0;
        for (int shift = 0, x = 0x80; x >= 0x80; shift += 7) v |= (long) ((x = b.get() & 0xFF) & 0x7F) << shift;
        return v >>> 1 ^ -(v & 1);
    }

    public static void main(String[] args) {
        ByteBuffer b = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);
        b.putShort((short) 0xCAFE).put("ping".getBytes(StandardCharsets.US_ASCII));
        for (long v : new long[] {0, -1, 300, Long.MIN_VALUE}) putVarint(b, v);
        CRC32 crc = new CRC32();
        crc.update(b.array(), 0, b.position());
        b.putInt((int) crc.getValue()).flip();
        System.out.println(Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(b.array(), b.limit())));
        byte[] name = new byte[4];
        System.out.print(Integer.toHexString(Short.toUnsignedInt(b.getShort())));
        b.get(name);
        System.out.print(" " + new String(name, StandardCharsets.US_ASCII));
        while (b.remaining() > Integer.BYTES) System.out.print(" " + getVarint(b));
        System.out.printf(" %08X%n", b.getInt());
    }
}
