package java.lang;

import java.util.Random;
import jdk.internal.math.Classic;
import jdk.internal.math.Elementary;
import jdk.internal.misc.Errors;

public final class Math {
    public static final double E = 2.718281828459045, PI = 3.141592653589793, TAU = 2 * PI;

    private static Random generator;

    private Math() {}

    public static native double sqrt(double x);
    public static native double floor(double x);
    public static native double ceil(double x);
    public static native double rint(double x);
    public static native double fma(double a, double b, double c);
    public static native float fma(float a, float b, float c);

    //# each f in exp log log10 sin cos tan cbrt tanh
    public static double $f$(double x) { return Elementary.$f$(x); }
    //# end
    //# each f in asin acos atan sinh cosh expm1 log1p
    public static double $f$(double x) { return Classic.$f$(x); }
    //# end
    public static double pow(double x, double y) { return y == 2 ? x * x : Elementary.pow(x, y); }
    public static double atan2(double y, double x) { return Classic.atan2(y, x); }
    public static double hypot(double x, double y) { return Classic.hypot(x, y); }
    public static double toRadians(double degrees) { return degrees * 0.017453292519943295; }
    public static double toDegrees(double radians) { return radians * 57.29577951308232; }

    public static double random() {
        if (generator == null) generator = new Random();
        return generator.nextDouble();
    }

    public static double IEEEremainder(double x, double y) {
        double step = abs(y), rest = abs(x) % (2 * step);
        if (rest > step - rest) {
            rest -= step;
            if (rest >= step - rest) rest -= step;
        }
        return copySign(1.0, x) * rest;
    }
    //# each t:Box:word in int:Integer:integer long:Long:long

    public static $t$ abs($t$ x) { return x < 0 ? -x : x; }
    public static $t$ max($t$ a, $t$ b) { return a >= b ? a : b; }
    public static $t$ min($t$ a, $t$ b) { return a <= b ? a : b; }
    public static $t$ incrementExact($t$ x) { return addExact(x, 1); }
    public static $t$ decrementExact($t$ x) { return subtractExact(x, 1); }
    public static $t$ negateExact($t$ x) { return subtractExact(0, x); }
    public static $t$ divideExact($t$ a, $t$ b) { return b == -1 ? negateExact(a) : a / b; }
    public static $t$ floorDiv($t$ a, $t$ b) { return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b; }
    public static $t$ ceilDiv($t$ a, $t$ b) { return (a ^ b) >= 0 && a % b != 0 ? a / b + 1 : a / b; }
    public static $t$ ceilMod($t$ a, $t$ b) { return a - ceilDiv(a, b) * b; }

    public static $t$ floorMod($t$ a, $t$ b) {
        $t$ rest = a % b;
        return (a ^ b) < 0 && rest != 0 ? rest + b : rest;
    }

    public static $t$ addExact($t$ a, $t$ b) {
        $t$ sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) throw Errors.arithmetic("$word$ overflow");
        return sum;
    }

    public static $t$ subtractExact($t$ a, $t$ b) {
        $t$ difference = a - b;
        if (((a ^ b) & (a ^ difference)) < 0) throw Errors.arithmetic("$word$ overflow");
        return difference;
    }

    public static $t$ absExact($t$ x) {
        if (x == $Box$.MIN_VALUE) throw Errors.arithmetic("Overflow to represent absolute value of $Box$.MIN_VALUE");
        return abs(x);
    }

    public static $t$ powExact($t$ x, int n) {
        if (n < 0) throw Errors.arithmetic("negative exponent");
        $t$ power = 1;
        for (; n > 0; n >>= 1) {
            if ((n & 1) != 0) power = multiplyExact(power, x);
            if (n > 1) x = multiplyExact(x, x);
        }
        return power;
    }

    public static $t$ clamp(long x, $t$ min, $t$ max) {
        if (min > max) throw Errors.argument(min + " > " + max);
        return ($t$) min(max, max(x, min));
    }
    //# end

    public static long floorDiv(long a, int b) { return floorDiv(a, (long) b); }
    public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    public static long ceilDiv(long a, int b) { return ceilDiv(a, (long) b); }
    public static int ceilMod(long a, int b) { return (int) ceilMod(a, (long) b); }
    public static long multiplyFull(int a, int b) { return (long) a * b; }
    public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    public static long multiplyExact(long a, int b) { return multiplyExact(a, (long) b); }

    public static long unsignedMultiplyHigh(long a, long b) {
        return multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
    }

    public static int toIntExact(long x) {
        if ((int) x != x) throw Errors.arithmetic("integer overflow");
        return (int) x;
    }

    public static long multiplyExact(long a, long b) {
        long product = a * b;
        if (multiplyHigh(a, b) != product >> 63) throw Errors.arithmetic("long overflow");
        return product;
    }

    public static long multiplyHigh(long a, long b) {
        long aLow = a & 0xffffffffL, bLow = b & 0xffffffffL;
        long middle = (a >> 32) * bLow + (aLow * bLow >>> 32);
        return (a >> 32) * (b >> 32) + (middle >> 32) + (aLow * (b >> 32) + (middle & 0xffffffffL) >> 32);
    }
    //# each t:Box:bits:Bits:Wide in float:Float:int:Int:Integer double:Double:long:Long:Long

    private static $bits$ bits($t$ x) { return $Box$.$t$ToRaw$Bits$Bits(x); }
    private static $t$ fromBits($bits$ bits) { return $Box$.$bits$BitsTo$Box$(bits); }
    public static $t$ abs($t$ x) { return fromBits(bits(x) & $Wide$.MAX_VALUE); }
    public static $t$ copySign($t$ x, $t$ sign) { return fromBits(bits(abs(x)) | bits(sign) & $Wide$.MIN_VALUE); }
    public static $t$ signum($t$ x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
    public static $t$ max($t$ a, $t$ b) { return a > b ? a : a < b ? b : a == b ? fromBits(bits(a) & bits(b)) : a + b; }
    public static $t$ min($t$ a, $t$ b) { return a < b ? a : a > b ? b : a == b ? fromBits(bits(a) | bits(b)) : a + b; }
    public static int getExponent($t$ x) { return (int) (bits(abs(x)) >> $Box$.PRECISION - 1) - $Box$.MAX_EXPONENT; }
    public static $t$ nextDown($t$ x) { return -nextUp(-x); }

    public static $t$ nextAfter($t$ x, double to) {
        return to > x ? nextUp(x) : to < x ? nextDown(x) : x == to ? ($t$) to : $Box$.NaN;
    }

    public static $t$ nextUp($t$ x) {
        return x == 0 ? $Box$.MIN_VALUE : x <= $Box$.MAX_VALUE ? fromBits(bits(x) + (x > 0 ? 1 : -1)) : x;
    }

    public static $t$ ulp($t$ x) {
        if (!$Box$.isFinite(x)) return abs(x);
        return ($t$) scalb(1.0, max(getExponent(x), $Box$.MIN_EXPONENT) - $Box$.PRECISION + 1);
    }

    public static $bits$ round($t$ x) {
        double below = floor(x);
        return ($bits$) (x - below >= 0.5 ? below + 1 : below);
    }

    public static $t$ clamp($t$ x, $t$ min, $t$ max) {
        if (!(min <= max)) {
            throw Errors.argument(min != min ? "min is NaN" : max != max ? "max is NaN" : min + " > " + max);
        }
        return min(max, max(x, min));
    }
    //# end

    public static float scalb(float x, int n) { return (float) scalb((double) x, n); }

    public static double scalb(double x, int n) {
        // The odd part of the shift comes first, so that only the last step can round.
        n = max(-2200, min(n, 2200));
        x *= fromBits(1023L + n % 512 << 52);
        for (int steps = abs(n / 512); steps > 0; steps--) x *= n < 0 ? 0x1p-512 : 0x1p512;
        return x;
    }
}
