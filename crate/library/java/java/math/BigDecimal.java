package java.math;

import jdk.internal.misc.Errors;

public class BigDecimal extends Number implements Comparable<BigDecimal> {
    public static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TWO = valueOf(2), TEN = valueOf(10);
    public static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_CEILING = 2, ROUND_FLOOR = 3, ROUND_HALF_UP = 4;
    public static final int ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6;

    private final BigInteger unscaled;
    private final int scale;

    public BigDecimal(BigInteger unscaled, int scale) {
        this.unscaled = unscaled;
        this.scale = scale;
    }

    private BigDecimal(BigDecimal other) { this(other.unscaled, other.scale); }
    public BigDecimal(BigInteger val) { this(val, 0); }
    public BigDecimal(int val) { this((long) val); }
    public BigDecimal(long val) { this(BigInteger.valueOf(val), 0); }
    public BigDecimal(double val) { this(exactly(val)); }
    public BigDecimal(String val) { this(parse(val)); }
    //# each Type in int long double String BigInteger
    public BigDecimal($Type$ val, MathContext mc) { this(new BigDecimal(val).round(mc)); }
    //# end

    public static BigDecimal valueOf(long val) { return new BigDecimal(val); }

    public static BigDecimal valueOf(long unscaled, int scale) {
        return new BigDecimal(BigInteger.valueOf(unscaled), scale);
    }

    public static BigDecimal valueOf(double val) {
        return Double.isFinite(val) ? parse(Double.toString(val)) : exactly(val);
    }

    private static BigDecimal exactly(double x) {
        if (!Double.isFinite(x)) throw new NumberFormatException("Infinite or NaN");
        if (x == 0) return ZERO;
        int exponent = Math.getExponent(x) - 53;
        long significand = (long) Math.scalb(x, -exponent);
        int zeros = Long.numberOfTrailingZeros(significand);
        BigInteger n = BigInteger.valueOf(significand >> zeros);
        exponent += zeros;
        return exponent >= 0 ? new BigDecimal(n.shiftLeft(exponent))
                : new BigDecimal(n.multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
    }

    private static BigDecimal parse(String text) {
        int end = 0, point = -1;
        for (char c; end < text.length() && ((c = text.charAt(end)) | ' ') != 'e'; end++) {
            if (c == '.' && point >= 0) {
                throw new NumberFormatException("Character array contains more than one decimal point.");
            }
            if (c == '.') {
                point = end;
            } else if (!Character.isDigit(c) && (end > 0 || c != '-' && c != '+')) {
                throw new NumberFormatException("Character " + c
                        + " is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark.");
            }
        }
        if (text.isEmpty()) throw new NumberFormatException();
        int exponent = end < text.length() ? Integer.parseInt(text.substring(end + 1)) : 0;
        return new BigDecimal(
                new BigInteger(text.substring(0, end).replace(".", "")), (point < 0 ? 0 : end - point - 1) - exponent);
    }

    private static BigInteger timesTen(BigInteger n, int power) {
        return power <= 0 ? n : n.multiply(BigInteger.TEN.pow(power));
    }

    private BigInteger alignedWith(BigDecimal other) { return timesTen(unscaled, other.scale - scale); }

    public int scale() { return scale; }
    public int precision() { return unscaled.abs().toString().length(); }
    public int signum() { return unscaled.signum(); }
    public BigInteger unscaledValue() { return unscaled; }
    public BigDecimal negate() { return new BigDecimal(unscaled.negate(), scale); }
    public BigDecimal plus() { return this; }
    public BigDecimal abs() { return signum() < 0 ? negate() : this; }
    public BigDecimal ulp() { return valueOf(1, scale); }
    public BigDecimal min(BigDecimal val) { return compareTo(val) <= 0 ? this : val; }
    public BigDecimal max(BigDecimal val) { return compareTo(val) >= 0 ? this : val; }

    public BigDecimal add(BigDecimal augend) {
        return new BigDecimal(alignedWith(augend).add(augend.alignedWith(this)), Math.max(scale, augend.scale));
    }

    public BigDecimal subtract(BigDecimal subtrahend) { return add(subtrahend.negate()); }

    public BigDecimal multiply(BigDecimal val) {
        return new BigDecimal(unscaled.multiply(val.unscaled), scale + val.scale);
    }

    public BigDecimal remainder(BigDecimal divisor) { return divideAndRemainder(divisor)[1]; }
    public BigDecimal scaleByPowerOfTen(int n) { return new BigDecimal(unscaled, scale - n); }
    public BigDecimal movePointLeft(int n) { return movePointRight(-n); }
    public BigDecimal movePointRight(int n) { return scaleByPowerOfTen(n).setScale(Math.max(scale - n, 0)); }
    public BigDecimal stripTrailingZeros() { return signum() == 0 ? ZERO : nearScale(Integer.MIN_VALUE); }
    public BigDecimal setScale(int newScale) { return setScale(newScale, RoundingMode.UNNECESSARY); }
    public BigDecimal setScale(int newScale, int mode) { return setScale(newScale, RoundingMode.values()[mode]); }

    public BigDecimal setScale(int newScale, RoundingMode mode) {
        return newScale == scale ? this : divide(ONE, newScale, mode);
    }

    public BigDecimal divide(BigDecimal divisor, int mode) { return divide(divisor, scale, mode); }
    public BigDecimal divide(BigDecimal divisor, RoundingMode mode) { return divide(divisor, scale, mode); }

    public BigDecimal divide(BigDecimal divisor, int newScale, int mode) {
        return divide(divisor, newScale, RoundingMode.values()[mode]);
    }

    public BigDecimal pow(int n, MathContext mc) { return n < 0 ? ONE.divide(pow(-n), mc) : pow(n).round(mc); }
    //# each name in abs negate plus
    public BigDecimal $name$(MathContext mc) { return $name$().round(mc); }
    //# end
    //# each name in add subtract multiply remainder
    public BigDecimal $name$(BigDecimal val, MathContext mc) { return $name$(val).round(mc); }
    //# end

    public BigDecimal pow(int n) {
        if (n < 0) throw Errors.arithmetic("Invalid operation");
        return new BigDecimal(unscaled.pow(n), scale * n);
    }

    /** The same value, with the scale that is closest to the wanted one. */
    private BigDecimal nearScale(int wanted) {
        if (wanted >= scale || signum() == 0) return setScale(wanted);
        String digits = unscaled.toString();
        int shorter = scale;
        for (int i = digits.length() - 1; shorter > wanted && digits.charAt(i) == '0'; i--) shorter--;
        return setScale(shorter);
    }

    public BigDecimal round(MathContext mc) {
        int excess = mc.precision == 0 ? 0 : precision() - mc.precision;
        return excess <= 0 ? this : setScale(scale - excess, mc.mode).round(mc);
    }

    public BigDecimal divide(BigDecimal divisor, int newScale, RoundingMode mode) {
        if (divisor.signum() == 0) throw Errors.arithmetic("/ by zero");
        int shift = newScale - scale + divisor.scale, sign = signum() * divisor.signum();
        BigInteger by = timesTen(divisor.unscaled, -shift);
        BigInteger[] parts = timesTen(unscaled, shift).divideAndRemainder(by);
        if (parts[1].signum() == 0) return new BigDecimal(parts[0], newScale);
        if (mode == RoundingMode.UNNECESSARY) throw Errors.arithmetic("Rounding necessary");
        int half = parts[1].abs().shiftLeft(1).compareTo(by.abs());
        boolean toEven = half > 0 || half == 0 && parts[0].testBit(0);
        // In the order of the rounding modes.
        boolean[] away = {true, false, sign > 0, sign < 0, half >= 0, half > 0, toEven};
        return new BigDecimal(away[mode.ordinal()] ? parts[0].add(BigInteger.valueOf(sign)) : parts[0], newScale);
    }

    private void checkDivisor(BigDecimal divisor) {
        if (divisor.signum() == 0) throw Errors.arithmetic(signum() == 0 ? "Division undefined" : "Division by zero");
    }

    public BigDecimal divide(BigDecimal divisor) {
        checkDivisor(divisor);
        BigDecimal quotient = divide(divisor, scale - divisor.scale + divisor.unscaled.bitLength(), RoundingMode.DOWN);
        if (quotient.multiply(divisor).compareTo(this) == 0) return quotient.nearScale(scale - divisor.scale);
        throw Errors.arithmetic("Non-terminating decimal expansion; no exact representable decimal result.");
    }

    public BigDecimal divide(BigDecimal divisor, MathContext mc) {
        if (mc.precision == 0) return divide(divisor);
        checkDivisor(divisor);
        int preferred = scale - divisor.scale;
        BigDecimal cut = divide(divisor, preferred + mc.precision + divisor.precision() + 1, RoundingMode.DOWN);
        return cut.finish(cut.multiply(divisor).compareTo(this) == 0, preferred, mc);
    }

    /** Rounds a result that was cut off beyond the precision. A last digit of one stands for what was lost. */
    private BigDecimal finish(boolean exact, int preferred, MathContext mc) {
        return (exact ? nearScale(preferred) : add(valueOf(signum(), scale + 1))).round(mc);
    }

    public BigDecimal sqrt(MathContext mc) {
        if (signum() < 0) throw Errors.arithmetic("Attempted square root of negative BigDecimal");
        int digits = Math.max(scale, 0) + mc.precision + 1;
        BigDecimal cut = new BigDecimal(setScale(2 * digits).unscaled.sqrt(), digits);
        BigDecimal root = cut.finish(cut.multiply(cut).compareTo(this) == 0, scale / 2, mc);
        return root.nearScale(Math.min(scale / 2, root.scale));
    }

    public BigDecimal divideToIntegralValue(BigDecimal divisor) {
        checkDivisor(divisor);
        return divide(divisor, 0, RoundingMode.DOWN).nearScale(scale - divisor.scale);
    }

    public BigDecimal[] divideAndRemainder(BigDecimal divisor) {
        BigDecimal whole = divideToIntegralValue(divisor);
        return new BigDecimal[] {whole, subtract(whole.multiply(divisor))};
    }

    public int compareTo(BigDecimal val) { return alignedWith(val).compareTo(val.alignedWith(this)); }
    public int hashCode() { return 31 * unscaled.hashCode() + scale; }

    public boolean equals(Object x) {
        return x instanceof BigDecimal && scale == ((BigDecimal) x).scale && compareTo((BigDecimal) x) == 0;
    }

    public BigInteger toBigInteger() { return setScale(0, RoundingMode.DOWN).unscaled; }
    public BigInteger toBigIntegerExact() { return setScale(0).unscaled; }
    public float floatValue() { return Float.parseFloat(toString()); }
    public double doubleValue() { return Double.parseDouble(toString()); }
    //# each int long
    public $t$ $t$Value() { return toBigInteger().$t$Value(); }

    public $t$ $t$ValueExact() {
        if (toBigIntegerExact().bitLength() >= $Box$.SIZE) throw Errors.arithmetic("Overflow");
        return $t$Value();
    }

    //# end
    public String toPlainString() {
        if (scale <= 0) return timesTen(unscaled, -scale).toString();
        String digits = unscaled.abs().toString();
        StringBuilder text = new StringBuilder(signum() < 0 ? "-" : "")
                .repeat('0', Math.max(0, scale + 1 - digits.length()));
        return text.append(digits).insert(text.length() - scale, '.').toString();
    }

    public String toString() {
        int fraction = precision() - 1, exponent = fraction - scale;
        if (scale >= 0 && exponent >= -6) return toPlainString();
        return new BigDecimal(unscaled, fraction).toPlainString() + (exponent < 0 ? "E" : "E+") + exponent;
    }
}
