import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

public class BigFactorials {
    static Map<Integer, BigInteger> memo = new HashMap<>();

    static BigInteger fib(int n) {
        if (n < 2) return BigInteger.valueOf(n);
        if (!memo.containsKey(n)) memo.put(n, fib(n - 1).add(fib(n - 2)));
        return memo.get(n);
    }

    public static void main(String[] args) {
        BigInteger f = IntStream.rangeClosed(1, 100).mapToObj(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);
        System.out.println(f + "\ndigit sum " + f.toString().chars().map(Character::getNumericValue).sum());
        System.out.printf("%,d%n", fib(200));
        BigInteger p = BigInteger.valueOf(1000003), q = p.nextProbablePrime(), n = p.multiply(q), e = BigInteger.valueOf(65537);
        BigInteger d = e.modInverse(p.subtract(BigInteger.ONE).multiply(q.subtract(BigInteger.ONE)));
        BigInteger secret = new BigInteger("Hi!".getBytes()).modPow(e, n);
        System.out.println(secret + " " + new String(secret.modPow(d, n).toByteArray()));
        int overflow = 1;
        for (int i = 1; i <= 20; i++) overflow *= i;
        System.out.println(overflow + " " + (0.1 + 0.2) + " " + 1e7 + " " + 1.0f / 3 + " " + (char) ('a' + 2) + ('a' + 2) + " " + 5 / 2 + " " + -7 % 3);
    }
}
