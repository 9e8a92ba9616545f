package java.math;

import java.util.Random;
import java.util.function.IntBinaryOperator;
import jdk.internal.misc.Errors;

public class BigInteger extends Number implements Comparable<BigInteger> {
    public static final BigInteger ZERO = valueOf(0), ONE = valueOf(1), TWO = valueOf(2), TEN = valueOf(10);

    private final int sign;
    private final int[] words;

    private BigInteger(int sign, int[] magnitude) {
        words = Magnitudes.trim(magnitude);
        this.sign = words.length == 0 ? 0 : sign;
    }

    private BigInteger(BigInteger other) { this(other.sign, other.words); }
    public BigInteger(String text) { this(text, 10); }
    public BigInteger(String text, int radix) { this(parse(text, radix)); }
    public BigInteger(int signum, byte[] magnitude) { this(signum, pack(magnitude)); }

    public BigInteger(byte[] bytes) {
        this(new BigInteger(1, bytes).subtract(bytes[0] < 0 ? ONE.shiftLeft(8 * bytes.length) : ZERO));
    }

    public BigInteger(int bits, Random random) { this(1, randomBytes(bits, random)); }

    public static BigInteger valueOf(long n) {
        long magnitude = n < 0 ? -n : n;
        return new BigInteger(n < 0 ? -1 : 1, magnitude >>> 32 == 0 ? new int[] {(int) magnitude}
                : new int[] {(int) magnitude, (int) (magnitude >>> 32)});
    }

    private static int[] pack(byte[] bytes) {
        int[] words = new int[bytes.length / 4 + 1];
        for (int i = 0; i < bytes.length; i++) words[i / 4] |= (bytes[bytes.length - 1 - i] & 0xff) << 8 * i;
        return words;
    }

    private static byte[] randomBytes(int bits, Random random) {
        byte[] bytes = new byte[(bits + 7) / 8];
        random.nextBytes(bytes);
        if (bits > 0) bytes[0] &= 0xff >> (-bits & 7);
        return bytes;
    }

    /** How many digits are taken at a time: their value fits an int. */
    private static int chunk(int radix) { return radix <= 10 ? 9 : 5; }
    private static int chunkBase(int radix) { return Math.powExact(radix, chunk(radix)); }

    private static BigInteger parse(String text, int radix) {
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0, size = chunk(radix);
        if (at == text.length()) throw new NumberFormatException("Zero length BigInteger");
        if (text.lastIndexOf('-') > 0 || text.lastIndexOf('+') > 0) {
            throw new NumberFormatException("Illegal embedded sign character");
        }
        BigInteger n = ZERO, base = valueOf(chunkBase(radix));
        for (int end = at + (text.length() - at - 1) % size + 1; at < text.length(); at = end, end += size) {
            n = n.multiply(base).add(valueOf(Integer.parseInt(text.substring(at, end), radix)));
        }
        return text.charAt(0) == '-' ? n.negate() : n;
    }

    public String toString() { return toString(10); }

    public String toString(int radix) {
        if (words.length < 2) return Long.toString(longValue(), radix);
        int[] rest = words.clone();
        char[] chars = new char[32 * rest.length + 10];
        int at = chars.length;
        for (int length = rest.length, base = chunkBase(radix); length > 0; length -= rest[length - 1] == 0 ? 1 : 0) {
            int digits = Magnitudes.divideInPlace(rest, length, base);
            for (int i = chunk(radix); i > 0; i--, digits /= radix) {
                chars[--at] = Character.forDigit(digits % radix, radix);
            }
        }
        while (chars[at] == '0') at++;
        if (sign < 0) chars[--at] = '-';
        return new String(chars, at, chars.length - at);
    }

    public int signum() { return sign; }
    public BigInteger negate() { return new BigInteger(-sign, words); }
    public BigInteger abs() { return sign < 0 ? negate() : this; }
    public BigInteger subtract(BigInteger val) { return add(val.negate()); }

    public BigInteger multiply(BigInteger val) {
        return new BigInteger(sign * val.sign, Magnitudes.multiply(words, val.words));
    }

    public BigInteger divide(BigInteger val) { return divideAndRemainder(val)[0]; }
    public BigInteger remainder(BigInteger val) { return divideAndRemainder(val)[1]; }
    public BigInteger min(BigInteger val) { return compareTo(val) < 0 ? this : val; }
    public BigInteger max(BigInteger val) { return compareTo(val) > 0 ? this : val; }
    public boolean equals(Object other) { return other instanceof BigInteger && compareTo((BigInteger) other) == 0; }

    public int compareTo(BigInteger val) {
        return sign != val.sign ? sign < val.sign ? -1 : 1 : sign * Magnitudes.compare(words, val.words);
    }

    public int hashCode() {
        int hash = 0;
        for (int i = words.length - 1; i >= 0; i--) hash = 31 * hash + words[i];
        return hash * sign;
    }

    public BigInteger add(BigInteger val) {
        if (Magnitudes.compare(words, val.words) < 0) return val.add(this);
        return new BigInteger(sign, Magnitudes.add(words, val.words, sign * val.sign));
    }

    public BigInteger[] divideAndRemainder(BigInteger val) {
        if (val.sign == 0) throw Errors.arithmetic("BigInteger divide by zero");
        int[][] parts = Magnitudes.divide(words, val.words);
        return new BigInteger[] {new BigInteger(sign * val.sign, parts[0]), new BigInteger(sign, parts[1])};
    }

    public BigInteger mod(BigInteger m) {
        if (m.sign <= 0) throw Errors.arithmetic("BigInteger: modulus not positive");
        BigInteger rest = remainder(m);
        return rest.sign < 0 ? rest.add(m) : rest;
    }

    public BigInteger pow(int exponent) {
        if (exponent < 0) throw Errors.arithmetic("Negative exponent");
        if (exponent < 2) return exponent == 0 ? ONE : this;
        BigInteger half = pow(exponent / 2), square = half.multiply(half);
        return exponent % 2 == 0 ? square : square.multiply(this);
    }

    public BigInteger modPow(BigInteger exponent, BigInteger m) {
        if (exponent.sign < 0) return modInverse(m).modPow(exponent.negate(), m);
        BigInteger power = ONE.mod(m), base = mod(m);
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            power = power.multiply(power).mod(m);
            if (exponent.testBit(bit)) power = power.multiply(base).mod(m);
        }
        return power;
    }

    public BigInteger gcd(BigInteger val) {
        BigInteger a = this;
        while (val.sign != 0) val = a.remainder(a = val);
        return a.abs();
    }

    public BigInteger modInverse(BigInteger m) {
        BigInteger a = m, b = mod(m), x = ZERO, y = ONE;
        while (b.sign != 0) {
            BigInteger[] step = a.divideAndRemainder(b);
            a = b;
            b = step[1];
            y = x.subtract(step[0].multiply(x = y));
        }
        if (!a.equals(ONE)) throw Errors.arithmetic("BigInteger not invertible.");
        return x.mod(m);
    }

    public BigInteger sqrt() {
        if (sign < 0) throw Errors.arithmetic("Negative BigInteger");
        BigInteger root = sign == 0 ? this : ONE.shiftLeft(bitLength() / 2 + 1);
        for (BigInteger next; sign > 0 && (next = root.add(divide(root)).shiftRight(1)).compareTo(root) < 0; ) {
            root = next;
        }
        return root;
    }

    /** Miller and Rabin's test. These bases decide every number below 3 * 10^24. */
    public boolean isProbablePrime(int certainty) {
        BigInteger n = abs(), last = n.subtract(ONE);
        if (n.compareTo(TWO) < 0) return certainty <= 0;
        int[] primes = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
        for (int prime : primes) {
            if (n.mod(valueOf(prime)).sign == 0) return n.equals(valueOf(prime));
        }
        int twos = last.getLowestSetBit();
        for (int prime : primes) {
            BigInteger x = valueOf(prime).modPow(last.shiftRight(twos), n);
            if (x.equals(ONE)) continue;
            for (int i = 1; i < twos && !x.equals(last); i++) x = x.multiply(x).mod(n);
            if (!x.equals(last)) return false;
        }
        return true;
    }

    public BigInteger[] sqrtAndRemainder() { return new BigInteger[] {sqrt(), subtract(sqrt().pow(2))}; }

    public static BigInteger probablePrime(int bits, Random random) {
        if (bits < 2) throw Errors.arithmetic("bitLength < 2");
        while (true) {
            BigInteger n = new BigInteger(bits, random).setBit(bits - 1);
            if (bits > 2) n = n.setBit(0);
            if (n.isProbablePrime(1)) return n;
        }
    }

    public BigInteger nextProbablePrime() {
        BigInteger n = add(ONE);
        while (!n.isProbablePrime(1)) n = n.add(ONE);
        return n;
    }

    public BigInteger not() { return negate().subtract(ONE); }
    public BigInteger shiftRight(int n) { return shiftLeft(-n); }

    public BigInteger shiftLeft(int n) {
        return n < 0 && sign < 0 ? not().shiftLeft(n).not() : new BigInteger(sign, Magnitudes.shift(words, n));
    }

    public BigInteger and(BigInteger val) { return bitwise(val, (a, b) -> a & b); }
    public BigInteger or(BigInteger val) { return bitwise(val, (a, b) -> a | b); }
    public BigInteger xor(BigInteger val) { return bitwise(val, (a, b) -> a ^ b); }
    public BigInteger andNot(BigInteger val) { return and(val.not()); }
    public BigInteger setBit(int n) { return or(ONE.shiftLeft(n)); }
    public BigInteger clearBit(int n) { return andNot(ONE.shiftLeft(n)); }
    public BigInteger flipBit(int n) { return xor(ONE.shiftLeft(n)); }
    public boolean testBit(int n) { return (word(n >> 5) >> n & 1) != 0; }

    public int bitCount() {
        return sign < 0 ? not().bitCount() : java.util.Arrays.stream(words).map(Integer::bitCount).sum();
    }

    /** A word of the two's complement. */
    private int word(int index) {
        int word = index < words.length ? words[index] : 0;
        return sign >= 0 ? word : index <= getLowestSetBit() >> 5 ? -word : ~word;
    }

    private BigInteger bitwise(BigInteger val, IntBinaryOperator operator) {
        int[] result = new int[Math.max(words.length, val.words.length) + 1];
        int fill = operator.applyAsInt(sign >> 1, val.sign >> 1);
        for (int i = 0; i < result.length; i++) result[i] = operator.applyAsInt(word(i), val.word(i)) ^ fill;
        return fill == 0 ? new BigInteger(1, result) : new BigInteger(1, result).not();
    }

    public int bitLength() {
        return sign < 0 ? not().bitLength() : sign == 0 ? 0
                : 32 * words.length - Integer.numberOfLeadingZeros(words[words.length - 1]);
    }

    public int getLowestSetBit() {
        for (int i = 0; i < words.length; i++) {
            if (words[i] != 0) return 32 * i + Integer.numberOfTrailingZeros(words[i]);
        }
        return -1;
    }

    public byte[] toByteArray() {
        byte[] bytes = new byte[bitLength() / 8 + 1];
        for (int i = 0; i < bytes.length; i++) bytes[bytes.length - 1 - i] = (byte) (word(i / 4) >> 8 * i);
        return bytes;
    }

    public int intValue() { return word(0); }
    public long longValue() { return (long) word(1) << 32 | word(0) & Magnitudes.MASK; }
    public float floatValue() { return Float.parseFloat(toString()); }
    public double doubleValue() { return Double.parseDouble(toString()); }
    //# each int long

    public $t$ $t$ValueExact() {
        if (bitLength() >= $Box$.SIZE) throw Errors.arithmetic("BigInteger out of $t$ range");
        return $t$Value();
    }
    //# end
}
