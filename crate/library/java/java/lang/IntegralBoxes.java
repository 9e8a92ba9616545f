package java.lang;

import jdk.internal.math.Digits;

//# each t:Box:T:bits:MIN in byte:Byte:Byte:8:-128 short:Short:Short:16:-32768 int:Integer:Int:32:0x80000000
//# and long:Long:Long:64:0x8000000000000000L
//# file $Box$
public final class $Box$ extends Number implements Comparable<$Box$> {
    public static final $t$ MIN_VALUE = $MIN$, MAX_VALUE = ~MIN_VALUE;
    public static final int SIZE = $bits$, BYTES = SIZE / 8;
    public static Class<$Box$> TYPE;

    private final $t$ value;

    private static final class Cache {
        static final $Box$[] SMALL = new $Box$[256];

        static {
            for (int i = 0; i < 256; i++) SMALL[i] = new $Box$(($t$) (i - 128));
        }
    }

    public $Box$($t$ value) { this.value = value; }
    public $Box$(String text) { value = parse$T$(text); }

    public static $Box$ valueOf($t$ i) { return i >= -128 && i <= 127 ? Cache.SMALL[(int) i + 128] : new $Box$(i); }
    public static $Box$ valueOf(String text) { return valueOf(parse$T$(text, 10)); }
    public static $Box$ valueOf(String text, int radix) { return valueOf(parse$T$(text, radix)); }
    public static $t$ parse$T$(String text) { return parse$T$(text, 10); }
    //# each Target in int long float double
    public $Target$ $Target$Value() { return ($Target$) value; }
    //# end
    public String toString() { return toString(value); }
    public int hashCode() { return hashCode(value); }
    public boolean equals(Object other) { return other instanceof $Box$ && value == (($Box$) other).value; }
    public int compareTo($Box$ another$Box$) { return compare(value, another$Box$.value); }
    public static String toString($t$ i) { return Digits.signed(i, 10); }
    //# only byte short
    public $t$ $t$Value() { return value; }
    public static int hashCode($t$ i) { return i; }
    public static int compare($t$ a, $t$ b) { return a - b; }
    public static int compareUnsigned($t$ a, $t$ b) { return toUnsignedInt(a) - toUnsignedInt(b); }
    public static int toUnsignedInt($t$ i) { return i & (1 << SIZE) - 1; }
    public static long toUnsignedLong($t$ i) { return toUnsignedInt(i); }

    public static $t$ parse$T$(String text, int radix) {
        int i = Integer.parseInt(text, radix);
        if (i == ($t$) i) return ($t$) i;
        throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }
    //# end
    //# only short

    public static short reverseBytes(short i) { return (short) (i << 8 | i >> 8 & 0xff); }
    //# end
    //# only int long

    public static $t$ parse$T$(String text, int radix) { return ($t$) Digits.parse(text, radix, MAX_VALUE); }
    public static $t$ parseUnsigned$T$(String text) { return parseUnsigned$T$(text, 10); }
    public static $t$ parseUnsigned$T$(String text, int radix) { return ($t$) Digits.parseUnsigned(text, radix, SIZE); }
    public static $Box$ decode(String text) { return valueOf(($t$) Digits.decode(text, MAX_VALUE)); }

    public static $t$ parse$T$(CharSequence text, int start, int end, int radix) {
        return parse$T$(text.subSequence(start, end).toString(), radix);
    }

    public static String toString($t$ i, int radix) { return Digits.signed(i, radix); }
    public static String toUnsignedString($t$ i, int radix) { return Digits.unsigned(i & -1L >>> 64 - SIZE, radix); }
    public static String toUnsignedString($t$ i) { return toUnsignedString(i, 10); }
    public static String toBinaryString($t$ i) { return toUnsignedString(i, 2); }
    public static String toOctalString($t$ i) { return toUnsignedString(i, 8); }
    public static String toHexString($t$ i) { return toUnsignedString(i, 16); }

    public static int compare($t$ a, $t$ b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned($t$ a, $t$ b) { return compare(a ^ MIN_VALUE, b ^ MIN_VALUE); }
    public static int signum($t$ i) { return (int) (i >> SIZE - 1 | -i >>> SIZE - 1); }
    public static $t$ sum($t$ a, $t$ b) { return a + b; }
    public static $t$ max($t$ a, $t$ b) { return Math.max(a, b); }
    public static $t$ min($t$ a, $t$ b) { return Math.min(a, b); }
    public static $t$ remainderUnsigned($t$ a, $t$ b) { return a - divideUnsigned(a, b) * b; }
    public static $t$ rotateLeft($t$ i, int distance) { return i << distance | i >>> -distance; }
    public static $t$ rotateRight($t$ i, int distance) { return i >>> distance | i << -distance; }
    public static $t$ lowestOneBit($t$ i) { return i & -i; }
    public static $t$ highestOneBit($t$ i) { return i & MIN_VALUE >>> numberOfLeadingZeros(i); }
    public static int numberOfTrailingZeros($t$ i) { return bitCount(~i & i - 1); }

    public static int numberOfLeadingZeros($t$ i) {
        i |= i >>> 1;
        i |= i >>> 2;
        i |= i >>> 4;
        i |= i >>> 8;
        i |= i >>> 16;
        return bitCount(~(i | i >>> 32));
    }

    public static int bitCount($t$ i) {
        i -= i >>> 1 & ($t$) 0x5555555555555555L;
        i = (i & ($t$) 0x3333333333333333L) + (i >>> 2 & ($t$) 0x3333333333333333L);
        return (int) ((i + (i >>> 4) & ($t$) 0x0f0f0f0f0f0f0f0fL) * ($t$) 0x0101010101010101L >>> SIZE - 8);
    }

    /** Exchanges each group of bits under the mask with its neighbour. */
    private static $t$ swap($t$ i, long mask, int width) {
        return (i & ($t$) mask) << width | i >>> width & ($t$) mask;
    }

    public static $t$ reverse($t$ i) {
        return reverseBytes(
                swap(swap(swap(i, 0x5555555555555555L, 1), 0x3333333333333333L, 2), 0x0f0f0f0f0f0f0f0fL, 4));
    }

    public static $t$ reverseBytes($t$ i) {
        return rotateLeft(swap(swap(i, 0x00ff00ff00ff00ffL, 8), 0x0000ffff0000ffffL, 16), 32);
    }
    //# end
    //# only int

    public static int hashCode(int i) { return i; }
    public static long toUnsignedLong(int i) { return i & 0xffffffffL; }
    public static int divideUnsigned(int a, int b) { return (int) (toUnsignedLong(a) / toUnsignedLong(b)); }

    public static Integer getInteger(String property, int fallback) {
        return decode(System.getProperty(property, toString(fallback)));
    }
    //# end
    //# only long

    public static int hashCode(long i) { return (int) (i ^ i >>> 32); }

    public static long divideUnsigned(long a, long b) {
        long estimate = b < 0 ? 0 : (a >>> 1) / b << 1;
        return compareUnsigned(a - estimate * b, b) >= 0 ? estimate + 1 : estimate;
    }
    //# end
}
//# end
