package jdk.internal.math;

/**
 * The functions for which HotSpot has intrinsics. Those are nearly always correctly rounded, so these are too.
 *
 * <p>Each sums a Taylor series whose leading terms are kept as two doubles, a value and its {@code Low} part. There
 * are no tables and nothing is allocated, so a kernel can inline them.
 */
public final class Elementary {
    private static final double LN2 = 0.6931471805599453, LN2_LOW = 2.3190468138462996e-17;
    private static final double HALF_PI = 1.5707963267948966, HALF_PI_LOW = 6.123233995736766e-17;
    private static final double HALF_PI_LOWER = -1.4973849048591698e-33;
    private static final double SIXTH = 1.0 / 6, SIXTH_LOW = 9.25185853854297e-18;
    private static final int SIN = 0, COS = 1, TAN = 2;

    /** The bits of 2/pi, 24 to each six digits. */
    private static final String TWO_OVER_PI =
            "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e00649"
            + "2eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f49c845f8b"
            + "bdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d7527bac7ebe5"
            + "f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b6babf0cfbc209af4361da9e3";

    private Elementary() {}

    /** What {@code sum = a + b} lost, where a is zero or the larger. */
    private static double lost(double a, double b, double sum) { return a - sum + b; }

    private static double twoTo(int n) { return Double.longBitsToDouble(1023L + n << 52); }

    public static double exp(double x) { return exp(x, 0, false); }

    /** e to the power of x + low; or, if {@code tanh}, the hyperbolic tangent of half of that sum. */
    private static double exp(double x, double low, boolean tanh) {
        if (!(x < 710)) return x * Double.POSITIVE_INFINITY;
        if (x < -746) return 0;
        double k = Math.rint(x * (1 / LN2));
        double r = Math.fma(-k, LN2, x), rLow = Math.fma(-k, LN2_LOW, low);
        double tail = r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320
                + r * (1.0 / 362880 + r * (1.0 / 3628800 + r * (1.0 / 39916800 + r * (1.0 / 479001600
                + r * (1.0 / 6227020800L + r * (1.0 / 87178291200L + r * (1.0 / 1307674368000L))))))))))));
        double a = SIXTH + tail, aLow = lost(SIXTH, tail, a) + SIXTH_LOW;
        double b = Math.fma(r, a, 0.5), bLow = Math.fma(r, a, 0.5 - b) + r * aLow;
        double c = Math.fma(r, b, 1), cLow = Math.fma(r, b, 1 - c) + r * bLow;
        double d = Math.fma(r, c, 1), dLow = Math.fma(r, c, 1 - d) + r * cLow + d * rLow;
        int n = (int) k;
        if (tanh) return tanhOfExp(d * twoTo(n), dLow * twoTo(n));
        return (d + dLow) * twoTo(n >> 1) * twoTo(n - (n >> 1));
    }

    private static double tanhOfExp(double e, double low) {
        double minus = e - 1, plus = e + 1;
        return quotient(minus, lost(e, -1, minus) + low, plus, lost(e, 1, plus) + low);
    }

    private static double quotient(double a, double aLow, double b, double bLow) {
        double q = (a + aLow) / (b + bLow);
        return q + (Math.fma(-q, b, a) + aLow - q * bLow) / (b + bLow);
    }

    public static double tanh(double x) {
        double size = Math.abs(x), z = x * x;
        if (size < 0.01) {
            return x == 0 ? x : x - x * z * (1.0 / 3 - z * (2.0 / 15 - z * (17.0 / 315 - z * (62.0 / 2835))));
        }
        return x != x ? x : Math.copySign(size > 22 ? 1 : exp(2 * size, 0, true), x);
    }

    public static double log(double x) { return isOrdinary(x) ? scaledLog(x, 1, 0, false) : specialLog(x); }

    public static double log10(double x) {
        return isOrdinary(x) ? scaledLog(x, 0.4342944819032518, 1.098319650216765e-17, false) : specialLog(x);
    }

    private static boolean isOrdinary(double x) { return x > 0 && x <= Double.MAX_VALUE; }
    private static double specialLog(double x) { return x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : x; }

    /** The logarithm of x times y + yLow; or, if {@code power}, e to the power of that product. */
    private static double scaledLog(double x, double y, double yLow, boolean power) {
        boolean tiny = x < Double.MIN_NORMAL;
        long bits = Double.doubleToRawLongBits(tiny ? x * 0x1p54 : x);
        long exponent = bits - 0x3fe6a09e667f3bcdL >> 52;
        double m = Double.longBitsToDouble(bits - (exponent << 52)), k = tiny ? exponent - 54 : exponent;
        // m lies within a factor of sqrt(2) of 1, and log(m) = 2 atanh(s).
        double plus = m + 1, s = (m - 1) / plus, sLow = (Math.fma(-s, plus, m - 1) - s * lost(1, m, plus)) / plus;
        double z = s * s, zLow = Math.fma(s, s, -z);
        double tail = z * (2.0 / 5 + z * (2.0 / 7 + z * (2.0 / 9 + z * (2.0 / 11 + z * (2.0 / 13 + z * (2.0 / 15
                + z * (2.0 / 17 + z * (2.0 / 19 + z * (2.0 / 21 + z * (2.0 / 23 + z * (2.0 / 25)))))))))));
        double a = 4 * SIXTH + tail, aLow = lost(4 * SIXTH, tail, a) + 4 * SIXTH_LOW;
        double b = Math.fma(z, a, 2), bLow = Math.fma(z, a, 2 - b) + z * aLow + zLow * (a + tail);
        double c = s * b, cLow = Math.fma(s, b, -c) + s * bLow + sLow * 2 / (1 - z);
        double whole = k * LN2, log = whole + c;
        double logLow = lost(whole, c, log) + cLow + Math.fma(k, LN2, -whole) + k * LN2_LOW;
        double product = log * y, productLow = Math.fma(log, y, -product) + logLow * y + log * yLow;
        return power ? exp(product, productLow, false) : product + productLow;
    }

    public static double pow(double x, double y) {
        if (y == 0) return 1;
        double size = Math.abs(x);
        if (x != x || y != y || size == 1 && Double.isInfinite(y)) return Double.NaN;
        double result = isOrdinary(size) ? scaledLog(size, y, 0, true)
                : size == 0 == y < 0 ? Double.POSITIVE_INFINITY : 0;
        if (x > 0) return result;
        if (Math.rint(y) != y) return isOrdinary(size) ? Double.NaN : result;
        return Math.rint(y / 2) != y / 2 ? Math.copySign(result, x) : result;
    }

    public static double cbrt(double x) {
        double size = Math.abs(x);
        return isOrdinary(size) ? Math.copySign(scaledLog(size, 2 * SIXTH, 2 * SIXTH_LOW, true), x) : x;
    }

    public static double sin(double x) { return x == 0 ? x : trigonometric(x, SIN); }
    public static double cos(double x) { return trigonometric(x, COS); }
    public static double tan(double x) { return x == 0 ? x : trigonometric(x, TAN); }

    private static double trigonometric(double x, int function) {
        if (!(Math.abs(x) < 0x1p40)) return ofHugeAngle(x, function);
        double k = Math.rint(x * (1 / HALF_PI));
        double first = Math.fma(-k, HALF_PI, x), second = -k * HALF_PI_LOW;
        double r = first + second, taken = r - first;
        double rLow = first - (r - taken) + (second - taken) + Math.fma(-k, HALF_PI_LOW, -second) - k * HALF_PI_LOWER;
        return ofReducedAngle(r, rLow, (int) (long) k, function);
    }

    /** The function of r + rLow + quadrant * pi/2, where r is at most about pi/4. */
    private static double ofReducedAngle(double r, double rLow, int quadrant, int function) {
        double z = r * r, zLow = Math.fma(r, r, -z);
        double tail = z * (1.0 / 120 - z * (1.0 / 5040 - z * (1.0 / 362880 - z * (1.0 / 39916800
                - z * (1.0 / 6227020800L - z * (1.0 / 1307674368000L - z * (1.0 / 355687428096000L
                - z * (1.0 / 121645100408832000L))))))));
        double a = tail - SIXTH, aLow = lost(-SIXTH, tail, a) - SIXTH_LOW;
        double b = Math.fma(z, a, 1), bLow = Math.fma(z, a, 1 - b) + z * aLow + zLow * (a + tail);
        double sin = r * b;
        double square = Math.fma(-sin, sin, 1), cos = Math.sqrt(square);
        double sinLow = Math.fma(r, b, -sin) + r * bLow + rLow * cos;
        double cosLow = (Math.fma(-cos, cos, square) + Math.fma(-sin, sin, 1 - square) - 2 * sin * sinLow) / (2 * cos);
        if (function == TAN) {
            return (quadrant & 1) == 0 ? quotient(sin, sinLow, cos, cosLow) : -quotient(cos, cosLow, sin, sinLow);
        }
        quadrant += function;
        double result = (quadrant & 1) == 0 ? sin + sinLow : cos + cosLow;
        return (quadrant & 2) == 0 ? result : -result;
    }

    /** Multiplies by 2/pi in base 2^24, leaving out the digits that only add whole turns. */
    private static double ofHugeAngle(double x, int function) {
        if (!Double.isFinite(x)) return Double.NaN;
        int shift = Math.floorDiv(Math.getExponent(x) - 52, 24);
        double scaled = Math.scalb(Math.abs(x), -24 * shift);
        double fraction = 0, low = 0;
        long column = 0;
        long[] digits = new long[9];
        for (int place = 8; place >= 0; place--) {
            for (int i = 0; i < 4; i++) {
                int at = 6 * (shift + i + place - 1);
                long digit = (long) (Math.scalb(scaled, -24 * i) % 0x1p24);
                if (at >= 0) column += digit * Long.parseLong(TWO_OVER_PI, at, at + 6, 16);
            }
            digits[place] = column & 0xffffff;
            column >>= 24;
        }
        boolean upper = digits[1] >= 0x800000;
        for (int place = 1; place <= 7; place++) {
            double term = Math.scalb((double) (upper ? digits[place] - 0xffffff : digits[place]), -24 * place);
            double sum = fraction + term;
            low += lost(fraction, term, sum);
            fraction = sum;
        }
        double r = fraction * HALF_PI, rLow = Math.fma(fraction, HALF_PI, -r) + fraction * HALF_PI_LOW + low * HALF_PI;
        double result = ofReducedAngle(r, rLow, (int) digits[0] + (upper ? 1 : 0), function);
        return x < 0 && function != COS ? -result : result;
    }
}
