package java.math;

import java.util.Arrays;

/** Arithmetic on unsigned numbers: 32-bit words, least significant first. Arguments have no leading zero word. */
final class Magnitudes {
    static final long MASK = 0xffffffffL;

    private Magnitudes() {}

    static int[] trim(int[] a) {
        int length = a.length;
        while (length > 0 && a[length - 1] == 0) length--;
        return length == a.length ? a : Arrays.copyOf(a, length);
    }

    static int compare(int[] a, int[] b) {
        if (a.length != b.length) return a.length < b.length ? -1 : 1;
        for (int i = a.length - 1; i >= 0; i--) {
            if (a[i] != b[i]) return Integer.compareUnsigned(a[i], b[i]);
        }
        return 0;
    }

    /** Adds {@code b}, or subtracts it if {@code sign} is -1. It is not larger than {@code a}. */
    static int[] add(int[] a, int[] b, int sign) {
        int[] sum = a.clone();
        long carry = 0;
        for (int i = 0; i < b.length || carry != 0 && i < a.length; i++, carry >>= 32) {
            sum[i] = (int) (carry += (a[i] & MASK) + (i < b.length ? sign * (b[i] & MASK) : 0));
        }
        if (carry != 0) (sum = Arrays.copyOf(sum, a.length + 1))[a.length] = 1;
        return sum;
    }

    static int[] multiply(int[] a, int[] b) {
        if (a.length > b.length) return multiply(b, a);
        int[] product = new int[a.length + b.length];
        for (int i = 0; i < a.length; i++) {
            long carry = 0, factor = a[i] & MASK;
            int at = i;
            for (int word : b) {
                product[at] = (int) (carry = (carry >>> 32) + factor * (word & MASK) + (product[at] & MASK));
                at++;
            }
            product[at] = (int) (carry >>> 32);
        }
        return product;
    }

    /** Shifts left, or right for a negative distance. The result has a word to spare. */
    static int[] shift(int[] a, int distance) {
        int words = distance >> 5;
        int[] shifted = new int[Math.max(0, a.length + words + 1)];
        for (int i = Math.max(0, -words - 1); i < a.length; i++) {
            long wide = (a[i] & MASK) << (distance & 31);
            if (i + words >= 0) shifted[i + words] |= (int) wide;
            shifted[i + words + 1] = (int) (wide >>> 32);
        }
        return shifted;
    }

    /** Divides the first words in place by a positive int, and gives the remainder. */
    static int divideInPlace(int[] a, int length, int divisor) {
        long rest = 0;
        for (int i = length - 1; i >= 0; i--) {
            rest = rest << 32 | a[i] & MASK;
            a[i] = (int) (rest / divisor);
            rest %= divisor;
        }
        return (int) rest;
    }

    /** The quotient and the remainder, by Knuth's algorithm D. */
    static int[][] divide(int[] a, int[] b) {
        if (a.length < b.length) return new int[][] {{}, a};
        int n = b.length, normalizer = Integer.numberOfLeadingZeros(b[n - 1]);
        if (n == 1 && normalizer > 0) {
            int[] quotient = a.clone();
            return new int[][] {quotient, {divideInPlace(quotient, a.length, b[0])}};
        }
        int[] rest = shift(a, normalizer), divisor = shift(b, normalizer), quotient = new int[a.length - n + 1];
        for (int at = quotient.length - 1; at >= 0; at--) {
            long top = (long) rest[at + n] << 32 | rest[at + n - 1] & MASK;
            long guess = Math.min(MASK, Long.divideUnsigned(top, divisor[n - 1] & MASK)), borrow = 0;
            for (int i = 0; i <= n; i++) {
                long product = guess * (divisor[i] & MASK) + borrow,
                        difference = (rest[at + i] & MASK) - (product & MASK);
                rest[at + i] = (int) difference;
                borrow = (product >>> 32) - (difference >> 32);
            }
            // The guess is at most two too large.
            for (long carry; borrow != 0; borrow -= carry, guess--) {
                carry = 0;
                for (int i = 0; i <= n; i++, carry >>>= 32) {
                    rest[at + i] = (int) (carry += (rest[at + i] & MASK) + (divisor[i] & MASK));
                }
            }
            quotient[at] = (int) guess;
        }
        return new int[][] {quotient, shift(rest, -normalizer)};
    }
}
