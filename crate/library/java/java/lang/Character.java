package java.lang;

import java.io.Serializable;
import jdk.internal.misc.Errors;
import jdk.internal.misc.VM;

/** ASCII is decided here, where a kernel can inline it; the virtual machine has the tables for the rest. */
public final class Character implements Serializable, Comparable<Character> {
    public static final char MIN_VALUE = 0, MAX_VALUE = '\uffff', MIN_SURROGATE = '\ud800', MAX_SURROGATE = '\udfff';
    public static final int MIN_RADIX = 2, MAX_RADIX = 36, SIZE = 16, BYTES = 2;
    public static final int MIN_CODE_POINT = 0, MIN_SUPPLEMENTARY_CODE_POINT = 0x10000, MAX_CODE_POINT = 0x10ffff;
    public static Class<Character> TYPE;

    /** The zero of each run of ten decimal digits beyond ASCII. */
    private static final String ZEROS = "\u0660\u06f0\u07c0\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66\u0ce6\u0d66\u0de6"
            + "\u0e50\u0ed0\u0f20\u1040\u1090\u17e0\u1810\u1946\u19d0\u1a80\u1a90\u1b50\u1bb0\u1c40\u1c50\ua620\ua8d0"
            + "\ua900\ua9d0\ua9f0\uaa50\uabf0\uff10";

    private final char value;

    private static final class Cache {
        static final Character[] ASCII = new Character[128];

        static {
            for (char c = 0; c < 128; c++) ASCII[c] = new Character(c);
        }
    }

    public Character(char value) { this.value = value; }

    public static Character valueOf(char c) { return c < 128 ? Cache.ASCII[c] : new Character(c); }
    public char charValue() { return value; }
    public String toString() { return toString(value); }
    public int hashCode() { return value; }
    public boolean equals(Object other) { return other instanceof Character && value == ((Character) other).value; }
    public int compareTo(Character other) { return value - other.value; }
    public static String toString(char c) { return String.valueOf(c); }
    public static String toString(int codePoint) { return new String(toChars(codePoint), true); }
    public static int hashCode(char c) { return c; }
    public static int compare(char a, char b) { return a - b; }
    public static char reverseBytes(char c) { return (char) (c << 8 | c >> 8); }

    private static boolean has(int c, int flag) { return (VM.charFlags(c) & flag) != 0; }
    public static boolean isLowerCase(int c) { return c < 128 ? c >= 'a' && c <= 'z' : has(c, VM.LOWERCASE); }
    public static boolean isUpperCase(int c) { return c < 128 ? c >= 'A' && c <= 'Z' : has(c, VM.UPPERCASE); }
    public static boolean isAlphabetic(int c) { return c < 128 ? isLowerCase(c | ' ') : has(c, VM.ALPHABETIC); }
    public static boolean isLetter(int c) { return isAlphabetic(c); }
    public static boolean isDigit(int c) { return c < 128 ? c >= '0' && c <= '9' : foreignDigit(c) >= 0; }
    public static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }
    public static boolean isISOControl(int c) { return c >= 0 && c < ' ' || c >= 0x7f && c <= 0x9f; }
    public static boolean isJavaIdentifierStart(int c) { return isLetter(c) || c == '_' || c == '$'; }
    public static boolean isJavaIdentifierPart(int c) { return isJavaIdentifierStart(c) || isDigit(c); }

    public static boolean isSpaceChar(int c) {
        return c == ' ' || c == 0xa0 || c == 0x1680 || c >= 0x2000 && c <= 0x200a || c == 0x2028 || c == 0x2029
                || c == 0x202f || c == 0x205f || c == 0x3000;
    }

    public static boolean isWhitespace(int c) {
        if (c <= 0xa0) return c <= ' ' && (c >= 0x1c || c >= '\t' && c <= '\r');
        return c != 0x2007 && c != 0x202f && isSpaceChar(c);
    }

    public static int toUpperCase(int c) {
        if (c < 128) return c >= 'a' && c <= 'z' ? c - ' ' : c;
        return single(VM.toUpperCase(toString(c)), c);
    }

    public static int toLowerCase(int c) {
        if (c < 128) return c >= 'A' && c <= 'Z' ? c + ' ' : c;
        return c == 0x130 ? 'i' : single(VM.toLowerCase(toString(c)), c);
    }

    /** The one code point of a case mapping, or the original if it has several. */
    private static int single(String mapped, int original) {
        return mapped.length() == charCount(original) && original >> 11 != 0xd800 >> 11 ? mapped.codePointAt(0)
                : original;
    }

    private static int foreignDigit(int c) {
        for (char zero : ZEROS.value) {
            if (c >= zero && c < zero + 10) return c - zero;
        }
        return -1;
    }

    public static int getNumericValue(int c) {
        if (c >= 128) return foreignDigit(c);
        return c >= '0' && c <= '9' ? c - '0' : isLetter(c) ? (c | ' ') - 'a' + 10 : -1;
    }

    public static int digit(int c, int radix) {
        int digit = getNumericValue(c);
        return digit < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? digit : -1;
    }

    public static char forDigit(int digit, int radix) {
        if (digit < 0 || digit >= radix || radix < MIN_RADIX || radix > MAX_RADIX) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' - 10 + digit);
    }

    //# each Test in LowerCase UpperCase Letter Digit LetterOrDigit ISOControl JavaIdentifierStart JavaIdentifierPart
    //# and SpaceChar Whitespace
    public static boolean is$Test$(char c) { return is$Test$((int) c); }
    //# end
    public static char toUpperCase(char c) { return (char) toUpperCase((int) c); }
    public static char toTitleCase(char c) { return toUpperCase(c); }
    public static char toLowerCase(char c) { return (char) toLowerCase((int) c); }
    public static int getNumericValue(char c) { return getNumericValue((int) c); }
    public static int digit(char c, int radix) { return digit((int) c, radix); }

    public static boolean isSurrogate(char c) { return c >> 11 == 0xd800 >> 11; }
    public static boolean isHighSurrogate(char c) { return c >> 10 == 0xd800 >> 10; }
    public static boolean isLowSurrogate(char c) { return c >> 10 == 0xdc00 >> 10; }
    public static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    public static boolean isValidCodePoint(int c) { return c >= 0 && c <= MAX_CODE_POINT; }
    public static boolean isBmpCodePoint(int c) { return c >>> 16 == 0; }
    public static boolean isSupplementaryCodePoint(int c) { return c > MAX_VALUE && c <= MAX_CODE_POINT; }
    public static int charCount(int c) { return c > MAX_VALUE ? 2 : 1; }
    public static char highSurrogate(int c) { return (char) (0xd800 + (c - 0x10000 >> 10)); }
    public static char lowSurrogate(int c) { return (char) (0xdc00 | c & 0x3ff); }
    public static int toCodePoint(char high, char low) { return 0x10000 + ((high & 0x3ff) << 10 | low & 0x3ff); }

    public static char[] toChars(int c) {
        if (!isValidCodePoint(c)) throw Errors.argument(String.format("Not a valid Unicode code point: 0x%X", c));
        return c > MAX_VALUE ? new char[] {highSurrogate(c), lowSurrogate(c)} : new char[] {(char) c};
    }

    public static int codePointAt(char[] chars, int index) { return codePointAt(new String(chars, true), index); }

    public static int codePointCount(CharSequence text, int start, int end) {
        return text.toString().codePointCount(start, end);
    }

    public static int codePointAt(CharSequence text, int index) {
        char c = text.charAt(index);
        boolean pair = isHighSurrogate(c) && index + 1 < text.length() && isLowSurrogate(text.charAt(index + 1));
        return pair ? toCodePoint(c, text.charAt(index + 1)) : c;
    }

    public static int codePointBefore(CharSequence text, int index) {
        char c = text.charAt(index - 1);
        return index > 1 && isSurrogatePair(text.charAt(index - 2), c) ? codePointAt(text, index - 2) : c;
    }
}
