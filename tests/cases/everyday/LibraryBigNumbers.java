import java.math.*;
import java.util.*;
import java.util.function.*;

/** Every operation of BigInteger and BigDecimal on seeded operands, as a digest of the results' text. */
public class LibraryBigNumbers {
    static <T> void digest(String name, List<T> values, BiFunction<T, T, Object> operation) {
        int digest = 0;
        for (T a : values) {
            for (T b : values) {
                String text;
                try {
                    text = String.valueOf(operation.apply(a, b));
                } catch (ArithmeticException e) {
                    text = b.toString().matches("0[.0]*") ? "zero" : e.getMessage();
                }
                digest = 31 * digest + text.hashCode();
            }
        }
        System.out.println(name + " " + digest);
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        List<BigInteger> whole = new ArrayList<>(List.of(BigInteger.ZERO, BigInteger.ONE.negate(), BigInteger.TWO.pow(64).negate(),
                BigInteger.TWO.pow(96).subtract(BigInteger.ONE), BigInteger.TWO.pow(31), BigInteger.TWO.pow(63).add(BigInteger.TEN)));
        for (int bits : new int[] {5, 32, 65, 130}) whole.addAll(List.of(new BigInteger(bits, random), new BigInteger(bits, random).negate()));
        digest("add", whole, (a, b) -> a.add(b) + " " + a.subtract(b) + " " + a.multiply(b) + " " + a.compareTo(b));
        digest("divide", whole, (a, b) -> Arrays.toString(a.divideAndRemainder(b)) + a.mod(b.abs()));
        digest("bitwise", whole, (a, b) -> a.and(b) + " " + a.or(b) + " " + a.xor(b) + " " + a.shiftLeft(b.bitLength()) + " " + a.shiftRight(b.bitLength()));
        digest("modular", whole.subList(3, 12), (a, b) -> a.gcd(b) + " " + a.modPow(BigInteger.valueOf(77), b.abs()) + " " + a.modInverse(b.abs()));
        for (BigInteger n : whole) {
            System.out.println(n.toString(16) + " " + n.bitLength() + " " + n.bitCount() + " " + n.longValue() + " " + n.doubleValue() + " " + n.hashCode()
                    + " " + new BigInteger(n.toByteArray()).equals(new BigInteger(n.toString(36), 36)) + " " + n.abs().sqrt() + " " + n.isProbablePrime(20));
        }
        System.out.println(BigInteger.TEN.pow(12).nextProbablePrime());
        List<BigDecimal> decimals = Arrays.stream("0 0.00 1 -2.50 3 1E+3 0.125 100 -7.005 1.2E-8 99.995 16".split(" ")).map(BigDecimal::new).toList();
        digest("sum", decimals, (a, b) -> a.add(b) + " " + a.subtract(b) + " " + a.multiply(b) + " " + a.compareTo(b));
        digest("exact", decimals, BigDecimal::divide);
        digest("context", decimals, (a, b) -> a.divide(b, new MathContext(4)) + " " + a.multiply(b, new MathContext(2)));
        digest("remainder", decimals, (a, b) -> Arrays.toString(a.divideAndRemainder(b)));
        for (RoundingMode mode : RoundingMode.values()) digest(mode.name(), decimals, (a, b) -> a.divide(b, 2, mode));
        for (BigDecimal n : decimals) {
            System.out.println(n + " " + n.toPlainString() + " " + n.stripTrailingZeros() + " " + n.precision() + " " + n.movePointLeft(2) + " "
                    + n.movePointRight(2) + " " + n.pow(2) + " " + n.abs().sqrt(MathContext.DECIMAL32) + " " + n.hashCode() + " " + n.intValue());
        }
        System.out.println(new BigDecimal(0.1) + " " + BigDecimal.valueOf(0.1) + " " + new BigDecimal(1e22) + " " + BigDecimal.valueOf(1e-7));
        for (Runnable mistake : List.<Runnable>of(() -> new BigDecimal("1x"), () -> new BigInteger("12a"), () -> BigDecimal.ONE.divide(BigDecimal.ZERO),
                () -> BigDecimal.ONE.divide(BigDecimal.ZERO, 2, RoundingMode.UP), () -> BigInteger.ONE.divide(BigInteger.ZERO))) {
            try {
                mistake.run();
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}
