package jdk.internal.math;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.internal.misc.Errors;
import jdk.internal.misc.VM;

/** Numbers to and from text. */
public final class Digits {
    private Digits() {}

    public static String signed(long n, int radix) { return spell(n < 0 ? -n : n, n < 0, radix); }
    public static String unsigned(long n, int radix) { return spell(n, false, radix); }

    private static String spell(long magnitude, boolean negative, int radix) {
        if (radix < 2 || radix > 36) radix = 10;
        char[] chars = new char[radix < 10 ? 65 : 21];
        int at = chars.length;
        do {
            long rest = magnitude < 0 ? Long.divideUnsigned(magnitude, radix) : magnitude / radix;
            int digit = (int) (magnitude - rest * radix);
            chars[--at] = (char) (digit < 10 ? '0' + digit : 'a' - 10 + digit);
            magnitude = rest;
        } while (magnitude != 0);
        if (negative) chars[--at] = '-';
        return new String(chars, at, chars.length - at);
    }

    private static void checkArguments(String text, int radix) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < 2) throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > 36) throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
        if (text.isEmpty() || text.length() == 1 && text.charAt(0) < '0') throw Errors.number(text, radix);
    }

    private static int digitAt(String text, int index, int radix) {
        int digit = Character.digit(text.charAt(index), radix);
        if (digit < 0) throw Errors.number(text, radix);
        return digit;
    }

    /** Parses a number from {@code -max - 1} to {@code max}. */
    public static long parse(String text, int radix, long max) {
        checkArguments(text, radix);
        char sign = text.charAt(0);
        long floor = sign == '-' ? ~max : -max, negated = 0;
        for (int i = sign == '-' || sign == '+' ? 1 : 0, length = text.length(); i < length; i++) {
            int digit = digitAt(text, i, radix);
            if (negated < (floor + digit) / radix) throw Errors.number(text, radix);
            negated = negated * radix - digit;
        }
        return sign == '-' ? negated : -negated;
    }

    public static long parseUnsigned(String text, int radix, int bits) {
        checkArguments(text, radix);
        if (text.charAt(0) == '-') {
            throw new NumberFormatException("Illegal leading minus sign on unsigned string " + text + ".");
        }
        long n = 0;
        for (int i = text.charAt(0) == '+' ? 1 : 0; i < text.length(); i++) {
            int digit = digitAt(text, i, radix);
            if (Long.compareUnsigned(n, Long.divideUnsigned((-1L >>> 64 - bits) - digit, radix)) > 0) {
                throw new NumberFormatException(
                        "String value " + text + " exceeds range of unsigned " + (bits == 32 ? "int." : "long."));
            }
            n = n * radix + digit;
        }
        return n;
    }

    public static long decode(String text, long max) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length string");
        String sign = text.charAt(0) == '-' || text.charAt(0) == '+' ? text.substring(0, 1) : "";
        String rest = text.substring(sign.length());
        int prefix = rest.startsWith("0x") || rest.startsWith("0X") ? 2 : rest.startsWith("#") ? 1 : 0;
        return parse(sign + rest.substring(prefix), prefix > 0 ? 16 : rest.startsWith("0") ? 8 : 10, max);
    }

    private static int skipDigits(String text, int at) {
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') at++;
        return at;
    }

    private static int skipOne(String text, int at, String choices) {
        return at < text.length() && choices.indexOf(text.charAt(at)) >= 0 ? at + 1 : at;
    }

    /** Parses a double, or a float if {@code single}. */
    public static double parseFloating(String in, boolean single) {
        String text = in.trim();
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        int start = skipOne(text, 0, "+-");
        String unsigned = text.substring(start);
        double sign = text.charAt(0) == '-' ? -1 : 1;
        if (unsigned.equals("NaN")) return Double.NaN;
        if (unsigned.equals("Infinity")) return sign * Double.POSITIVE_INFINITY;
        if (unsigned.regionMatches(true, 0, "0x", 0, 2)) return sign * parseHex(text, unsigned);
        int point = skipDigits(text, start), fraction = skipOne(text, point, "."), end = skipDigits(text, fraction);
        if (fraction > point && skipOne(text, end, ".") > end) throw new NumberFormatException("multiple points");
        boolean valid = point > start || end > fraction;
        if (skipOne(text, end, "eE") > end) {
            int exponent = skipOne(text, end + 1, "+-");
            end = skipDigits(text, exponent);
            valid &= end > exponent;
        }
        if (!valid || skipOne(text, end, "dDfF") < text.length()) throw Errors.number(text, 10);
        return single ? VM.parseFloat(text.substring(0, end)) : VM.parseDouble(text.substring(0, end));
    }

    private static double parseHex(String text, String unsigned) {
        Matcher parts = Pattern.compile("(?i)0x(?=\\.?[\\da-f])([\\da-f]*)\\.?([\\da-f]*)p([+-]?\\d+)[df]?")
                .matcher(unsigned);
        if (!parts.matches()) throw Errors.number(text, 10);
        double significand = new BigInteger(parts.group(1) + parts.group(2), 16).doubleValue();
        return Math.scalb(significand, (int) VM.parseDouble(parts.group(3)) - 4 * parts.group(2).length());
    }

    /** The text of {@code Double.toHexString} for a finite value whose least normal exponent is {@code least}. */
    public static String hex(double x, int least) {
        String sign = Double.doubleToRawLongBits(x) < 0 ? "-0x" : "0x";
        if (x == 0) return sign + "0.0p0";
        int exponent = Math.max(Math.getExponent(x), least);
        long significand = (long) Math.scalb(Math.abs(x), 52 - exponent);
        String digits = unsigned(significand | 1L << 56, 16);
        int end = digits.length();
        while (end > 3 && digits.charAt(end - 1) == '0') end--;
        return sign + digits.charAt(1) + "." + digits.substring(2, end) + "p" + exponent;
    }
}
