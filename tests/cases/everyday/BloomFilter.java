import java.nio.ByteBuffer;
import java.util.*;

public class BloomFilter {
    private final long[] bits = new long[16];

    static long mix(long z) {
        z = (z ^ (z >>> 33)) * 0xff51afd7ed558ccdL;
        return Long.rotateLeft(z, 31) ^ (z >>> 29);
    }

    boolean touch(String key, boolean set) {
        boolean all = true;
        long h = key.hashCode();
        for (int i = 0; i < 3; i++) {
            int bit = (int) Long.remainderUnsigned(h = mix(h + i), bits.length * (long) Long.SIZE);
            all &= (bits[bit >> 6] & 1L << bit) != 0;
            if (set) bits[bit >> 6] |= 1L << bit;
        }
        return all;
    }

    public static void main(String[] args) {
        BloomFilter f = new BloomFilter();
        for (int i = 0; i < 150; i++) f.touch("user" + i, true);
        int falsePositives = 0;
        for (int i = 150; i < 2150; i++) falsePositives += f.touch("user" + i, false) ? 1 : 0;
        ByteBuffer buf = ByteBuffer.allocate(Long.BYTES * 2);
        buf.putLong(f.bits[0]).putLong(f.bits[1]);
        System.out.println(falsePositives / 20.0 + "% " + Arrays.stream(f.bits).map(Long::bitCount).sum() + " " + HexFormat.ofDelimiter(":").formatHex(buf.array()));
        System.out.println(BitSet.valueOf(f.bits).get(0, 20));
    }
}
