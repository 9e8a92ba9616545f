package java.lang;

import jdk.internal.math.Digits;

//# each t:Box:bits:Bits in float:Float:int:Int double:Double:long:Long
//# file $Box$
public final class $Box$ extends Number implements Comparable<$Box$> {
    public static final $t$ POSITIVE_INFINITY = 1f / 0, NEGATIVE_INFINITY = -1f / 0, NaN = 0f / 0;
    //# only float
    public static final float MAX_VALUE = 3.4028235e38f, MIN_NORMAL = 1.17549435e-38f, MIN_VALUE = 1.4e-45f;
    public static final int SIZE = 32, BYTES = 4, PRECISION = 24, MAX_EXPONENT = 127, MIN_EXPONENT = -126;
    private static final int NAN_BITS = 0x7fc00000;
    //# end
    //# only double
    public static final double MAX_VALUE = 1.7976931348623157e308, MIN_NORMAL = 2.2250738585072014e-308;
    public static final double MIN_VALUE = 4.9e-324;
    public static final int SIZE = 64, BYTES = 8, PRECISION = 53, MAX_EXPONENT = 1023, MIN_EXPONENT = -1022;
    private static final long NAN_BITS = 0x7ff8000000000000L;
    //# end
    public static Class<$Box$> TYPE;

    private final $t$ value;

    public $Box$($t$ value) { this.value = value; }
    public $Box$(String text) { value = parse$Box$(text); }

    public static native $bits$ $t$ToRaw$Bits$Bits($t$ x);
    public static native $t$ $bits$BitsTo$Box$($bits$ bits);
    public static native String toString($t$ x);

    public static $bits$ $t$To$Bits$Bits($t$ x) { return x != x ? NAN_BITS : $t$ToRaw$Bits$Bits(x); }
    public static $Box$ valueOf($t$ x) { return new $Box$(x); }
    public static $Box$ valueOf(String text) { return new $Box$(text); }
    public static $t$ parse$Box$(String text) { return ($t$) Digits.parseFloating(text, SIZE == 32); }
    public static String toHexString($t$ x) { return isFinite(x) ? Digits.hex(x, MIN_EXPONENT) : toString(x); }
    public static boolean isNaN($t$ x) { return x != x; }
    public static boolean isInfinite($t$ x) { return Math.abs(x) > MAX_VALUE; }
    public static boolean isFinite($t$ x) { return Math.abs(x) <= MAX_VALUE; }
    public static $t$ sum($t$ a, $t$ b) { return a + b; }
    public static $t$ max($t$ a, $t$ b) { return Math.max(a, b); }
    public static $t$ min($t$ a, $t$ b) { return Math.min(a, b); }
    //# only float
    public static int hashCode(float x) { return floatToIntBits(x); }
    //# end
    //# only double
    public static int hashCode(double x) { return Long.hashCode(doubleToLongBits(x)); }
    //# end

    public static int compare($t$ a, $t$ b) {
        return a < b ? -1 : a > b ? 1 : Long.compare($t$To$Bits$Bits(a), $t$To$Bits$Bits(b));
    }

    //# each Target in int long float double
    public $Target$ $Target$Value() { return ($Target$) value; }
    //# end
    public boolean isNaN() { return isNaN(value); }
    public boolean isInfinite() { return isInfinite(value); }
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof $Box$ && compareTo(($Box$) other) == 0; }
    public int compareTo($Box$ another$Box$) { return compare(value, another$Box$.value); }
}
//# end
