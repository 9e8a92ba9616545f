package java.util;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

public class BitSet implements Cloneable, Serializable {
    private long[] words;

    public BitSet() { this(64); }

    public BitSet(int bits) {
        if (bits < 0) throw new NegativeArraySizeException("nbits < 0: " + bits);
        words = new long[(bits - 1 >> 6) + 1];
    }

    public static BitSet valueOf(long[] words) {
        BitSet set = new BitSet();
        set.words = words.clone();
        return set;
    }

    private static RuntimeException negative(String name, int index) {
        return new IndexOutOfBoundsException(name + " < 0: " + index);
    }

    private long word(int index) { return index < words.length ? words[index] : 0; }

    /** The index of the bit's word, which is made to exist. */
    private int reach(int bit) {
        if (bit < 0) throw negative("bitIndex", bit);
        if (bit >> 6 >= words.length) words = Arrays.copyOf(words, Math.max(2 * words.length, (bit >> 6) + 1));
        return bit >> 6;
    }

    public boolean get(int bit) {
        if (bit < 0) throw negative("bitIndex", bit);
        return (word(bit >> 6) >> bit & 1) != 0;
    }
    //# each name:before:after in set:|: clear:&:-1L^ flip:^:

    public void $name$(int bit) {
        int index = reach(bit);
        words[index] $before$= $after$(1L << bit);
    }

    public void $name$(int from, int to) {
        if (from > to) throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
        for (int next; from < to; from = next) {
            int index = reach(from);
            next = (int) Math.min(to, (from | 63) + 1L);
            words[index] $before$= $after$(-1L << from & -1L >>> -next);
        }
    }
    //# end

    public void set(int bit, boolean value) { set(bit, bit + 1, value); }

    public void set(int from, int to, boolean value) {
        if (value) set(from, to);
        else clear(from, to);
    }

    public BitSet get(int from, int to) {
        BitSet part = new BitSet();
        for (int bit = nextSetBit(from); bit >= 0 && bit < to; bit = nextSetBit(bit + 1)) part.set(bit - from);
        return part;
    }

    private int next(int from, long invert) {
        if (from < 0) throw negative("fromIndex", from);
        for (; from >> 6 < words.length; from = (from | 63) + 1) {
            long rest = (words[from >> 6] ^ invert) >>> from;
            if (rest != 0) return from + Long.numberOfTrailingZeros(rest);
        }
        return invert == 0 ? -1 : from;
    }

    private int previous(int from, long invert) {
        for (; from >= 0; from = (from & -64) - 1) {
            long rest = (word(from >> 6) ^ invert) << ~from;
            if (rest != 0) return from - Long.numberOfLeadingZeros(rest);
        }
        return -1;
    }

    private void combine(BitSet other, LongBinaryOperator operator) {
        if (other.words.length > words.length) words = Arrays.copyOf(words, other.words.length);
        for (int i = 0; i < words.length; i++) words[i] = operator.applyAsLong(words[i], other.word(i));
    }

    public int nextSetBit(int from) { return next(from, 0); }
    public int nextClearBit(int from) { return next(from, -1); }
    public int previousSetBit(int from) { return previous(from, 0); }
    public int previousClearBit(int from) { return previous(from, -1); }
    public void and(BitSet other) { combine(other, (a, b) -> a & b); }
    public void or(BitSet other) { combine(other, (a, b) -> a | b); }
    public void xor(BitSet other) { combine(other, (a, b) -> a ^ b); }
    public void andNot(BitSet other) { combine(other, (a, b) -> a & ~b); }
    public boolean intersects(BitSet other) { return stream().anyMatch(other::get); }
    public void clear() { Arrays.fill(words, 0); }
    public int size() { return 64 * words.length; }
    public int length() { return previousSetBit(size() - 1) + 1; }
    public boolean isEmpty() { return nextSetBit(0) < 0; }
    public int cardinality() { return (int) Arrays.stream(words).map(Long::bitCount).sum(); }
    public long[] toLongArray() { return Arrays.copyOf(words, length() + 63 >> 6); }
    public IntStream stream() { return IntStream.iterate(nextSetBit(0), bit -> bit >= 0, bit -> nextSetBit(bit + 1)); }
    public Object clone() { return valueOf(words); }
    public String toString() { return Arrays.toString(stream().toArray()).replace('[', '{').replace(']', '}'); }

    public boolean equals(Object other) {
        return other instanceof BitSet && Arrays.equals(toLongArray(), ((BitSet) other).toLongArray());
    }

    public int hashCode() {
        long hash = 1234;
        for (int i = 0; i < words.length; i++) hash ^= words[i] * (i + 1);
        return Long.hashCode(hash);
    }
}
