import java.math.BigInteger;
import java.util.*;
import java.util.stream.LongStream;

public class ModularArithmetic {
    static long[] egcd(long a, long b) {
        if (b == 0) return new long[] {a, 1, 0};
        long[] r = egcd(b, a % b);
        return new long[] {r[0], r[2], r[1] - a / b * r[2]};
    }

    static Map<Long, Integer> factor(long n) {
        Map<Long, Integer> f = new TreeMap<>();
        for (long p = 2; p * p <= n; p++) for (; n % p == 0; n /= p) f.merge(p, 1, Integer::sum);
        if (n > 1) f.put(n, 1);
        return f;
    }

    public static void main(String[] args) {
        System.out.println(Arrays.toString(egcd(240, 46)) + " " + factor(600851475143L) + " " + Math.floorMod(-17L, 5L));
        System.out.println(LongStream.rangeClosed(1, 20).reduce(1, (a, b) -> a / egcd(a, b)[0] * b));
        for (int p = 2; p < 130; p++) {
            BigInteger m = BigInteger.TWO.pow(p).subtract(BigInteger.ONE), s = BigInteger.valueOf(4);
            if (!BigInteger.valueOf(p).isProbablePrime(10)) continue;
            for (int i = 2; i < p; i++) s = s.pow(2).subtract(BigInteger.TWO).mod(m);
            if (s.signum() == 0) System.out.println("M" + p + " has " + m.toString().length() + " digits, ends in " + m.remainder(BigInteger.TEN).intValueExact());
        }
    }
}
