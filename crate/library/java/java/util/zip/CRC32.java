package java.util.zip;

public class CRC32 {
    private int crc;

    public CRC32() {}

    public void reset() { crc = 0; }
    public long getValue() { return Integer.toUnsignedLong(crc); }
    public void update(byte[] bytes) { update(bytes, 0, bytes.length); }

    public void update(byte[] bytes, int offset, int count) {
        for (int i = 0; i < count; i++) update(bytes[offset + i]);
    }

    public void update(int b) {
        int bits = ~crc ^ b & 0xff;
        for (int i = 0; i < 8; i++) bits = bits >>> 1 ^ 0xedb88320 & -(bits & 1);
        crc = ~bits;
    }
}
