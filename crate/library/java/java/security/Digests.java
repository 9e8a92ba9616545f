package java.security;

import java.io.ByteArrayOutputStream;
import java.nio.*;
import java.util.Arrays;

//# file NoSuchAlgorithmException
public class NoSuchAlgorithmException extends Exception {
    public NoSuchAlgorithmException(String message) { super(message); }
}
//# file MessageDigest
/** MD5 as in RFC 1321; SHA-1 and SHA-256 as in FIPS 180-4. */
public class MessageDigest {
    /** SHA-256's first state, then its round constants: the fractions of the square and cube roots of primes. */
    private static final int[] ROOTS = new int[8 + 64];

    static {
        for (int n = 2, found = 0; found < 64; n++) {
            int divisor = 2;
            while (n % divisor != 0) divisor++;
            if (divisor < n) continue;
            if (found < 8) ROOTS[found] = (int) (long) (Math.sqrt(n) * 0x1p32);
            ROOTS[8 + found++] = (int) (long) (Math.cbrt(n) * 0x1p32);
        }
    }

    private final ByteArrayOutputStream input = new ByteArrayOutputStream();
    private final String algorithm;
    /** The length of the state, which tells the algorithms apart. */
    private final int words;

    private MessageDigest(String algorithm, int words) {
        this.algorithm = algorithm;
        this.words = words;
    }

    public static MessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        switch (algorithm.toUpperCase().replace("-", "")) {
            case "MD5": return new MessageDigest(algorithm, 4);
            case "SHA1": return new MessageDigest(algorithm, 5);
            case "SHA256": return new MessageDigest(algorithm, 8);
            default: throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
        }
    }

    public static boolean isEqual(byte[] a, byte[] b) { return Arrays.equals(a, b); }
    public final String getAlgorithm() { return algorithm; }
    public void reset() { input.reset(); }
    public void update(byte b) { input.write(b); }
    public void update(byte[] bytes) { update(bytes, 0, bytes.length); }
    public void update(byte[] bytes, int offset, int count) { input.write(bytes, offset, count); }

    public byte[] digest(byte[] bytes) {
        update(bytes);
        return digest();
    }

    public byte[] digest() {
        ByteOrder order = words == 4 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        ByteBuffer padded = ByteBuffer.allocate(input.size() + 72 & -64).order(order);
        padded.put(input.toByteArray()).put((byte) 0x80).putLong(padded.limit() - 8, 8L * input.size()).rewind();
        reset();
        int[] classic = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
        int[] state = Arrays.copyOf(words == 8 ? ROOTS : classic, words), block = new int[80];
        while (padded.hasRemaining()) {
            for (int i = 0; i < 16; i++) block[i] = padded.getInt();
            int[] v = state.clone();
            for (int i = 0; i < (words == 5 ? 80 : 64); i++) {
                int last = v[words - 1];
                System.arraycopy(v, 0, v, 1, words - 1);
                if (words == 4) md5(v, last, block, i);
                else if (words == 5) sha1(v, last, block, i);
                else sha256(v, last, block, i);
            }
            for (int i = 0; i < words; i++) state[i] += v[i];
        }
        ByteBuffer result = ByteBuffer.allocate(4 * words).order(order);
        for (int word : state) result.putInt(word);
        return result.array();
    }

    // In each round the variables have already moved up one place, and the one that fell off is passed in.

    private static int choose(int x, int y, int z) { return x & y | ~x & z; }
    private static int majority(int x, int y, int z) { return x & y | x & z | y & z; }
    private static int twist(int x, int a, int b) { return Integer.rotateRight(x, a) ^ Integer.rotateRight(x, b); }

    private static void md5(int[] v, int d, int[] block, int i) {
        int b = v[2], c = v[3], quarter = i / 16;
        int[] mixes = {choose(b, c, d), choose(d, b, c), b ^ c ^ d, c ^ (b | ~d)};
        int[] picks = {i, 5 * i + 1, 3 * i + 5, 7 * i}, shifts = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15,
                21};
        int sum = v[1] + mixes[quarter] + block[picks[quarter] % 16]
                + (int) (long) (Math.abs(Math.sin(i + 1)) * 0x1p32);
        v[0] = d;
        v[1] = b + Integer.rotateLeft(sum, shifts[4 * quarter + i % 4]);
    }

    private static void sha1(int[] v, int e, int[] w, int i) {
        if (i >= 16) w[i] = Integer.rotateLeft(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
        int mix = i < 20 ? choose(v[2], v[3], v[4]) : i / 20 == 2 ? majority(v[2], v[3], v[4]) : v[2] ^ v[3] ^ v[4];
        int[] constants = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
        v[0] = Integer.rotateLeft(v[1], 5) + mix + e + w[i] + constants[i / 20];
        v[2] = Integer.rotateLeft(v[2], 30);
    }

    private static void sha256(int[] v, int h, int[] w, int i) {
        if (i >= 16) {
            int x = w[i - 15], y = w[i - 2];
            w[i] = w[i - 16] + (twist(x, 7, 18) ^ x >>> 3) + w[i - 7] + (twist(y, 17, 19) ^ y >>> 10);
        }
        int t = h + (twist(v[5], 6, 11) ^ Integer.rotateRight(v[5], 25)) + choose(v[5], v[6], v[7]) + ROOTS[8 + i]
                + w[i];
        v[4] += t;
        v[0] = t + (twist(v[1], 2, 13) ^ Integer.rotateRight(v[1], 22)) + majority(v[1], v[2], v[3]);
    }
}
