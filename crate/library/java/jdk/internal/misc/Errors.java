package jdk.internal.misc;

import java.util.ConcurrentModificationException;
import java.util.NoSuchElementException;

/** Builds exceptions out of line, so that the methods that throw them stay small enough to inline. */
public final class Errors {
    private Errors() {}

    private static String indexText(long index, long length) {
        return "Index " + index + " out of bounds for length " + length;
    }

    public static RuntimeException index(long index, long length) {
        return new IndexOutOfBoundsException(indexText(index, length));
    }

    public static RuntimeException arrayIndex(int index, int length) {
        return new ArrayIndexOutOfBoundsException(indexText(index, length));
    }

    public static RuntimeException stringIndex(int index, int length) {
        return new StringIndexOutOfBoundsException(indexText(index, length));
    }

    public static RuntimeException position(int index, int size) {
        return new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }

    public static String rangeText(int from, int to, int length) {
        return "Range [" + from + ", " + to + ") out of bounds for length " + length;
    }

    public static String countText(int from, int count, int length) {
        return "Range [" + from + ", " + from + " + " + count + ") out of bounds for length " + length;
    }

    public static RuntimeException arithmetic(String message) { return new ArithmeticException(message); }
    public static RuntimeException argument(String message) { return new IllegalArgumentException(message); }
    public static RuntimeException unsupported() { return new UnsupportedOperationException(); }
    public static RuntimeException noElement() { return new NoSuchElementException(); }
    public static RuntimeException modified() { return new ConcurrentModificationException(); }

    public static void requireEnglish(java.util.Locale locale) {
        if (locale.getLanguage().isEmpty() || locale.getLanguage().equals("en")) return;
        throw new UnsupportedOperationException("deoptscope's class library has no names for the locale " + locale);
    }

    public static NumberFormatException number(String text, int radix) {
        return new NumberFormatException(
                "For input string: \"" + text + (radix == 10 ? "\"" : "\" under radix " + radix));
    }
}
