package jdk.internal.math;

/**
 * The functions for which the Java specification names fdlibm's algorithms, and HotSpot has nothing better. The last
 * bit depends on the coefficients and the order of operations, so these are fdlibm's.
 *
 * <p>fdlibm is copyright (C) 1993 by Sun Microsystems, Inc. Permission to use, copy, modify, and distribute this
 * software is freely granted, provided that this notice is preserved.
 */
public final class Classic {
    private static final double HALF_PI = Math.PI / 2, HALF_PI_LOW = 6.123233995736766e-17;
    private static final double LN2_HIGH = 6.93147180369123816490e-01, LN2_LOW = 1.90821492927058770002e-10;

    private Classic() {}

    private static int highWord(double x) { return (int) (Double.doubleToRawLongBits(x) >> 32); }
    private static double fromHighWord(int word) { return Double.longBitsToDouble((long) word << 32); }
    private static double upperHalf(double x) { return fromHighWord(highWord(x)); }

    /** Approximates asin(x) / x - 1 from z, the square of x. */
    private static double asinRatio(double z) {
        double p = z * (1.66666666666666657415e-01 + z * (-3.25565818622400915405e-01 + z * (2.01212532134862925881e-01
                + z * (-4.00555345006794114027e-02
                + z * (7.91534994289814532176e-04 + z * 3.47933107596021167570e-05)))));
        return p / (1 + z * (-2.40339491173441421878e+00 + z * (2.02094576023350569471e+00
                + z * (-6.88283971605453293030e-01 + z * 7.70381505559019352791e-02))));
    }

    public static double asin(double x) {
        double size = Math.abs(x);
        if (size < 0.5) return x + x * asinRatio(x * x);
        double z = (1 - size) * 0.5, s = Math.sqrt(z), ratio = asinRatio(z);
        if (highWord(size) >= 0x3fef3333) return Math.copySign(HALF_PI - (2 * (s + s * ratio) - HALF_PI_LOW), x);
        double head = upperHalf(s), rest = (z - head * head) / (s + head);
        return Math.copySign(HALF_PI / 2 - (2 * s * ratio - (HALF_PI_LOW - 2 * rest) - (HALF_PI / 2 - 2 * head)), x);
    }

    public static double acos(double x) {
        if (Math.abs(x) < 0.5) return HALF_PI - (x - (HALF_PI_LOW - x * asinRatio(x * x)));
        if (x == 1) return 0;
        double z = (1 - Math.abs(x)) * 0.5, s = Math.sqrt(z), head = upperHalf(s);
        if (x < 0) return Math.PI - 2 * (s + (asinRatio(z) * s - HALF_PI_LOW));
        return 2 * (head + (asinRatio(z) * s + (z - head * head) / (s + head)));
    }

    public static double atan(double x) {
        double t = Math.abs(x), base = 0, baseLow = 0;
        if (t >= 2.4375) {
            t = -1 / t;
            base = HALF_PI;
            baseLow = HALF_PI_LOW;
        } else if (t >= 1.1875) {
            t = (t - 1.5) / (1 + 1.5 * t);
            base = 9.82793723247329054082e-01;
            baseLow = 1.39033110312309984516e-17;
        } else if (t >= 0.6875) {
            t = (t - 1) / (t + 1);
            base = HALF_PI / 2;
            baseLow = HALF_PI_LOW / 2;
        } else if (t >= 0.4375) {
            t = (2 * t - 1) / (2 + t);
            base = 4.63647609000806093515e-01;
            baseLow = 2.26987774529616870924e-17;
        }
        double z = t * t, w = z * z;
        double even = z * (3.33333333333329318027e-01 + w * (1.42857142725034663711e-01
                + w * (9.09088713343650656196e-02 + w * (6.66107313738753120669e-02
                + w * (4.97687799461593236017e-02 + w * 1.62858201153657823623e-02)))));
        double odd = w * (-1.99999999998764832476e-01 + w * (-1.11111104054623557880e-01
                + w * (-7.69187620504482999495e-02
                + w * (-5.83357013379057348645e-02 + w * -3.65315727442169155270e-02))));
        return Math.copySign(base - (t * (even + odd) - baseLow - t), x);
    }

    public static double atan2(double y, double x) {
        if (x != x || y != y) return Double.NaN;
        double ratio = y == 0 ? 0 : Double.isInfinite(x) && Double.isInfinite(y) ? 1 : Math.abs(y / x);
        if (ratio > 0x1p60) return Math.copySign(HALF_PI, y);
        return Math.copySign(highWord(x) >= 0 ? atan(ratio) : Math.PI - (atan(ratio) - 2 * HALF_PI_LOW), y);
    }

    public static double hypot(double x, double y) {
        if (Double.isInfinite(x) || Double.isInfinite(y)) return Double.POSITIVE_INFINITY;
        double a = Math.max(Math.abs(x), Math.abs(y)), b = Math.min(Math.abs(x), Math.abs(y));
        if (!(b * 0x1p60 >= a) || b == 0) return a + b;
        double scale = a > 0x1p500 ? 0x1p-600 : b < 0x1p-500 ? 0x1p600 : 1;
        a *= scale;
        b *= scale;
        double gap = a - b;
        if (gap > b) {
            double head = upperHalf(a);
            return Math.sqrt(head * head + (b * b + (a - head) * (a + head))) / scale;
        }
        double aHead = upperHalf(2 * a), bHead = upperHalf(b);
        return Math.sqrt(aHead * bHead + (gap * gap + (aHead * (b - bHead) + (2 * a - aHead) * b))) / scale;
    }

    public static double exp(double x) {
        if (!(Math.abs(x) < 746) || Math.abs(x) < 0x1p-28) return Math.exp(x);
        int k = highWord(Math.abs(x)) <= 0x3fd62e42 ? 0 : (int) (1.44269504088896338700 * x + (x < 0 ? -0.5 : 0.5));
        double high = x - k * LN2_HIGH, low = k * LN2_LOW, r = high - low, t = r * r;
        double c = r - t * (1.66666666666666019037e-01 + t * (-2.77777777770155933842e-03
                + t * (6.61375632143793436117e-05 + t * (-1.65339022054652515390e-06
                + t * 4.13813679705723846039e-08))));
        return k == 0 ? 1 - (r * c / (c - 2) - r) : Math.scalb(1 - (low - r * c / (2 - c) - high), k);
    }

    /** Random's Gaussians depend on its last bit. */
    public static double log(double x) {
        if (!(x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE)) return Math.log(x);
        int top = highWord(x) & 0xfffff, k = highWord(x) - 0x3fe6a09c >> 20;
        double f = Math.scalb(x, -k) - 1, s = f / (2 + f), z = s * s, w = z * z;
        if ((top + 2 & 0xfffff) < 3) return k * LN2_HIGH - (f * f * (0.5 - 0.33333333333333333 * f) - k * LN2_LOW - f);
        double series = z * (6.666666666666735130e-01 + w * (2.857142874366239149e-01
                + w * (1.818357216161805012e-01 + w * 1.479819860511658591e-01)))
                + w * (3.999999999940941908e-01 + w * (2.222219843214978396e-01 + w * 1.531383769920937332e-01));
        if (top < 0x6147a || top > 0x6b851) return k * LN2_HIGH - (s * (f - series) - k * LN2_LOW - f);
        double half = 0.5 * f * f;
        return k * LN2_HIGH - (half - (s * (half + series) + k * LN2_LOW) - f);
    }

    public static double expm1(double x) {
        if (!(Math.abs(x) < 700)) return exp(x) - 1;
        if (Math.abs(x) < 0x1p-54) return x;
        int k = highWord(Math.abs(x)) <= 0x3fd62e42 ? 0 : (int) (1.44269504088896338700 * x + (x < 0 ? -0.5 : 0.5));
        double high = x - k * LN2_HIGH, low = k * LN2_LOW, r = high - low, c = high - r - low;
        double half = 0.5 * r, h = r * half;
        double series = 1 + h * (-3.33333333333331316428e-02 + h * (1.58730158725481460165e-03
                + h * (-7.93650757867487942473e-05
                + h * (4.00821782732936239552e-06 + h * -2.01099218183624371326e-07))));
        double t = 3 - series * half, e = h * ((series - t) / (6 - r * t));
        if (k == 0) return r - (r * e - h);
        e = r * (e - c) - c - h;
        if (k == -1) return 0.5 * (r - e) - 0.5;
        if (k == 1) return r < -0.25 ? -2 * (e - (r + 0.5)) : 1 + 2 * (r - e);
        double power = fromHighWord(1023 + k << 20);
        if (k < 0 || k > 56) return (1 - (e - r)) * power - 1;
        return (k < 20 ? 1 - 1 / power - (e - r) : r - (e + 1 / power) + 1) * power;
    }

    public static double log1p(double x) {
        if (!(x > -1 && x < 0x1p53)) return log(1 + x);
        if (Math.abs(x) < 0x1p-29) return x - x * x * 0.5;
        double f = x, c = 0;
        int k = 0;
        if (x <= -0.2928934097290039 || x >= 0.4142136573791504) {
            double u = 1 + x;
            c = (u >= 2 ? 1 - (u - x) : x - (u - 1)) / u;
            k = highWord(u) - 0x3fe6a09e >> 20;
            f = u * fromHighWord(1023 - k << 20) - 1;
        }
        double half = 0.5 * f * f, s = f / (2 + f), z = s * s;
        double series = z * (6.666666666666735130e-01 + z * (3.999999999940941908e-01 + z * (2.857142874366239149e-01
                + z * (2.222219843214978396e-01 + z * (1.818357216161805012e-01 + z * (1.531383769920937332e-01
                + z * 1.479819860511658591e-01))))));
        if (k == 0) return f - (half - s * (half + series));
        return k * LN2_HIGH - (half - (s * (half + series) + (k * LN2_LOW + c)) - f);
    }

    /** Half of e to the power of x, without overflowing on the way. */
    private static double halfExp(double x) {
        return x < 709.78 ? 0.5 * exp(x) : 0.5 * exp(0.5 * x) * exp(0.5 * x);
    }

    public static double sinh(double x) {
        double size = Math.abs(x);
        if (!(size < 22)) return Math.copySign(halfExp(size), x);
        double t = expm1(size);
        return Math.copySign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
    }

    public static double cosh(double x) {
        double size = Math.abs(x);
        if (!(size < 22)) return halfExp(size);
        if (highWord(size) >= 0x3fd62e43) return halfExp(size) + 0.5 / exp(size);
        double t = expm1(size);
        return 1 + t * t / (2 * (1 + t));
    }
}
