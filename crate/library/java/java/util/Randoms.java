package java.util;

import java.io.Serializable;
import java.util.random.RandomGenerator;
import jdk.internal.misc.Errors;

//# file Random
/** The linear congruential generator that the Java specification lays down. */
public class Random implements RandomGenerator, Serializable {
    private static final long MULTIPLIER = 0x5deece66dL, MASK = (1L << 48) - 1;

    private static long made;

    private long seed;
    private double spareGaussian;
    private boolean hasSpare;

    public Random() { this(SplittableRandom.mix(System.nanoTime() + ++made * SplittableRandom.GOLDEN)); }
    public Random(long seed) { this.seed = (seed ^ MULTIPLIER) & MASK; }

    public void setSeed(long seed) {
        this.seed = (seed ^ MULTIPLIER) & MASK;
        hasSpare = false;
    }

    protected int next(int bits) { return (int) ((seed = seed * MULTIPLIER + 11 & MASK) >>> 48 - bits); }
    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) * 0x1p-24f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) * 0x1p-53; }

    public int nextInt(int bound) {
        if (bound <= 0) throw Errors.argument("bound must be positive");
        int raw = next(31);
        if ((bound & bound - 1) == 0) return (int) ((long) bound * raw >> 31);
        while (raw - raw % bound + (bound - 1) < 0) raw = next(31);
        return raw % bound;
    }

    public void nextBytes(byte[] bytes) {
        for (int i = 0, word = 0; i < bytes.length; i++, word >>= 8) {
            if (i % 4 == 0) word = nextInt();
            bytes[i] = (byte) word;
        }
    }

    public double nextGaussian(double mean, double deviation) { return mean + deviation * nextGaussian(); }

    /** The polar method, which makes two values at a time. */
    public double nextGaussian() {
        hasSpare = !hasSpare;
        if (!hasSpare) return spareGaussian;
        while (true) {
            double x = 2 * nextDouble() - 1, y = 2 * nextDouble() - 1, square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double scale = StrictMath.sqrt(-2 * StrictMath.log(square) / square);
            spareGaussian = y * scale;
            return x * scale;
        }
    }
}
//# file SplittableRandom
/** SplitMix64, by Steele, Lea and Flood. */
public final class SplittableRandom implements RandomGenerator {
    static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private long seed, gamma = GOLDEN;

    public SplittableRandom() { this(new Random().nextLong()); }
    public SplittableRandom(long seed) { this.seed = seed; }

    static long mix(long z) {
        z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
        z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
        return z ^ z >>> 31;
    }

    public long nextLong() { return mix(seed += gamma); }

    public int nextInt() {
        long z = seed += gamma;
        z = (z ^ z >>> 33) * 0x62a9d9ed799705f5L;
        return (int) ((z ^ z >>> 28) * 0xcb24d0a5c88c35b3L >>> 32);
    }

    public SplittableRandom split() {
        SplittableRandom other = new SplittableRandom(nextLong());
        long z = seed += gamma;
        z = (z ^ z >>> 33) * 0xff51afd7ed558ccdL;
        z = (z ^ z >>> 33) * 0xc4ceb9fe1a85ec53L;
        z = z ^ z >>> 33 | 1;
        other.gamma = Long.bitCount(z ^ z >>> 1) < 24 ? z ^ 0xaaaaaaaaaaaaaaaaL : z;
        return other;
    }
}
