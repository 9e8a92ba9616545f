import java.util.*;

public final class Fraction extends Number implements Comparable<Fraction> {
    private final long num, den;

    public Fraction(long num, long den) {
        if (den == 0) throw new ArithmeticException("zero denominator");
        long g = gcd(Math.abs(num), Math.abs(den)) * Long.signum(den);
        this.num = num / g;
        this.den = den / g;
    }

    private static long gcd(long a, long b) { return b == 0 ? a : gcd(b, a % b); }
    Fraction plus(Fraction o) { return new Fraction(Math.addExact(Math.multiplyExact(num, o.den), Math.multiplyExact(o.num, den)), Math.multiplyExact(den, o.den)); }
    public int intValue() { return (int) longValue(); }
    public long longValue() { return num / den; }
    public float floatValue() { return (float) doubleValue(); }
    public double doubleValue() { return (double) num / den; }
    public int compareTo(Fraction o) { return Long.compare(num * o.den, o.num * den); }
    public String toString() { return num + "/" + den; }

    public static void main(String[] args) {
        Fraction h = new Fraction(0, 1);
        int i = 1;
        try {
            for (;; i++) h = h.plus(new Fraction(1, i));
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage() + " at " + i + ": " + h + " = " + h.floatValue() + " ~ " + h.byteValue());
        }
        Set<Fraction> farey = new TreeSet<>();
        for (int d = 1; d <= 5; d++) for (int n = 0; n <= d; n++) farey.add(new Fraction(n, d));
        System.out.println(farey);
    }
}
