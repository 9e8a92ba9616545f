package java.lang;

import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.internal.misc.Errors;
import jdk.internal.misc.VM;

/** UTF-16 code units in an array that nothing else changes. */
public final class String implements Serializable, Comparable<String>, CharSequence, StringConstants {
    final char[] value;
    private int hash;

    public String() { value = new char[0]; }
    public String(String original) { value = original.value; }
    public String(char[] chars) { value = chars.clone(); }
    public String(StringBuilder builder) { this(builder.toString()); }
    public String(StringBuffer buffer) { this(buffer.toString()); }
    public String(byte[] bytes) { this(bytes, 0, bytes.length); }
    public String(byte[] bytes, int offset, int count) { this(bytes, offset, count, StandardCharsets.UTF_8); }
    public String(byte[] bytes, Charset charset) { this(bytes, 0, bytes.length, charset); }
    public String(byte[] bytes, String charset) throws UnsupportedEncodingException { this(bytes, named(charset)); }

    public String(byte[] bytes, int offset, int count, Charset charset) {
        this(Encodings.decode(charset, bytes, offset, count));
    }

    /** Takes the array over. */
    String(char[] chars, boolean owned) { value = chars; }

    public String(char[] chars, int offset, int count) {
        if (offset < 0 || count < 0 || offset > chars.length - count) {
            throw new StringIndexOutOfBoundsException(Errors.countText(offset, count, chars.length));
        }
        value = new char[count];
        System.arraycopy(chars, offset, value, 0, count);
    }

    public String(int[] codePoints, int offset, int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) text.appendCodePoint(codePoints[offset + i]);
        value = text.toString().value;
    }

    private static Charset named(String charset) throws UnsupportedEncodingException {
        if (!Charset.isSupported(charset)) throw new UnsupportedEncodingException(charset);
        return Charset.forName(charset);
    }

    static void checkRange(int start, int end, int length) {
        if (start < 0 || start > end || end > length) throw badRange(start, end, length);
    }

    private static RuntimeException badRange(int start, int end, int length) {
        return new StringIndexOutOfBoundsException(Errors.rangeText(start, end, length));
    }

    public native String intern();
    public String toString() { return this; }
    public int length() { return value.length; }
    public boolean isEmpty() { return value.length == 0; }

    public char charAt(int index) {
        char[] chars = value;
        if (index < 0 || index >= chars.length) throw Errors.stringIndex(index, chars.length);
        return chars[index];
    }

    public int codePointAt(int index) { return Character.codePointAt(this, index); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int codePointCount(int start, int end) { return (int) substring(start, end).codePoints().count(); }

    public int offsetByCodePoints(int index, int count) {
        for (; count > 0; count--) index += Character.charCount(codePointAt(index));
        for (; count < 0; count++) index -= Character.charCount(codePointBefore(index));
        return index;
    }

    public char[] toCharArray() { return value.clone(); }
    public byte[] getBytes() { return getBytes(StandardCharsets.UTF_8); }
    public byte[] getBytes(Charset charset) { return Encodings.encode(charset, this); }
    public byte[] getBytes(String charset) throws UnsupportedEncodingException { return getBytes(named(charset)); }

    public void getChars(int start, int end, char[] target, int at) {
        checkRange(start, end, value.length);
        System.arraycopy(value, start, target, at, end - start);
    }

    public int hashCode() {
        int h = hash;
        if (h == 0) {
            for (char c : value) h = 31 * h + c;
            hash = h;
        }
        return h;
    }

    public boolean equals(Object other) {
        if (this == other) return true;
        if (!(other instanceof String)) return false;
        char[] a = value, b = ((String) other).value;
        if (a.length != b.length) return false;
        for (int i = 0; i < a.length; i++) {
            if (a[i] != b[i]) return false;
        }
        return true;
    }

    public boolean contentEquals(CharSequence text) { return equals(text.toString()); }
    public boolean contentEquals(StringBuffer text) { return equals(text.toString()); }
    public boolean equalsIgnoreCase(String other) { return other != null && compareToIgnoreCase(other) == 0; }

    public int compareTo(String anotherString) {
        char[] a = value, b = anotherString.value;
        for (int i = 0; i < a.length && i < b.length; i++) {
            if (a[i] != b[i]) return a[i] - b[i];
        }
        return a.length - b.length;
    }

    private static char fold(char c) { return Character.toLowerCase(Character.toUpperCase(c)); }

    public int compareToIgnoreCase(String other) {
        char[] a = value, b = other.value;
        for (int i = 0; i < a.length && i < b.length; i++) {
            if (a[i] != b[i] && fold(a[i]) != fold(b[i])) return fold(a[i]) - fold(b[i]);
        }
        return a.length - b.length;
    }

    public boolean regionMatches(int at, String other, int otherAt, int count) {
        return regionMatches(false, at, other, otherAt, count);
    }

    public boolean regionMatches(boolean ignoreCase, int at, String other, int otherAt, int count) {
        char[] a = value, b = other.value;
        if (at < 0 || otherAt < 0 || at > (long) a.length - count || otherAt > (long) b.length - count) return false;
        for (int i = 0; i < count; i++) {
            char x = a[at + i], y = b[otherAt + i];
            if (x != y && !(ignoreCase && fold(x) == fold(y))) return false;
        }
        return true;
    }

    public boolean startsWith(String prefix, int at) { return regionMatches(false, at, prefix, 0, prefix.length()); }
    public boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    public boolean endsWith(String suffix) { return startsWith(suffix, value.length - suffix.length()); }
    public boolean contains(CharSequence s) { return indexOf(s.toString()) >= 0; }
    public int indexOf(int c) { return indexOf(c, 0); }
    public int indexOf(String text) { return indexOf(text, 0); }
    public int indexOf(int c, int from, int end) { return substring(0, end).indexOf(c, from); }
    public int indexOf(String text, int from, int end) { return substring(0, end).indexOf(text, from); }
    public int lastIndexOf(int c) { return lastIndexOf(c, value.length); }
    public int lastIndexOf(int c, int from) { return lastIndexOf(Character.toString(c), from); }
    public int lastIndexOf(String text) { return lastIndexOf(text, value.length); }

    public int indexOf(int c, int from) {
        if (c > Character.MAX_VALUE) return indexOf(Character.toString(c), from);
        char[] chars = value;
        for (int i = from < 0 ? 0 : from; i < chars.length; i++) {
            if (chars[i] == c) return i;
        }
        return -1;
    }

    public int indexOf(String str, int from) { return search(value, value.length, str, from); }

    static int search(char[] chars, int length, String str, int from) {
        int last = length - str.length();
        char[] wanted = str.value;
        for (int i = from < 0 ? 0 : from > length ? length : from; i <= last; i++) {
            int matched = 0;
            while (matched < wanted.length && chars[i + matched] == wanted[matched]) matched++;
            if (matched == wanted.length) return i;
        }
        return -1;
    }

    public int lastIndexOf(String text, int from) {
        for (int i = Math.min(from, value.length - text.length()); i >= 0; i--) {
            if (startsWith(text, i)) return i;
        }
        return -1;
    }

    public String substring(int start) { return substring(start, value.length); }
    public CharSequence subSequence(int start, int end) { return substring(start, end); }

    public String substring(int start, int end) {
        checkRange(start, end, value.length);
        return end - start == value.length ? this : start == end ? "" : new String(value, start, end - start);
    }

    public String concat(String str) { return str.isEmpty() ? this : this + str; }

    public String repeat(int count) {
        if (count < 0) throw Errors.argument("count is negative: " + count);
        if ((long) count * value.length > Integer.MAX_VALUE) {
            throw new OutOfMemoryError("Required length exceeds implementation limit");
        }
        char[] chars = new char[count * value.length];
        if (count > 0) System.arraycopy(value, 0, chars, 0, value.length);
        for (long done = value.length; done < chars.length; done *= 2) {
            System.arraycopy(chars, 0, chars, (int) done, (int) Math.min(done, chars.length - done));
        }
        return new String(chars, true);
    }

    public String replace(char old, char replacement) {
        if (indexOf(old) < 0) return this;
        char[] chars = value.clone();
        for (int i = 0; i < chars.length; i++) {
            if (chars[i] == old) chars[i] = replacement;
        }
        return new String(chars, true);
    }

    public String replace(CharSequence target, CharSequence replacement) {
        String old = target.toString(), with = replacement.toString();
        if (!contains(old)) return this;
        StringBuilder result = new StringBuilder();
        int done = 0, step = Math.max(1, old.length());
        for (int at = indexOf(old); at >= 0; at = at + step > value.length ? -1 : indexOf(old, at + step)) {
            result.append(value, done, at - done).append(with);
            done = at + old.length();
        }
        return result.append(value, done, value.length - done).toString();
    }

    public boolean matches(String regex) { return Pattern.matches(regex, this); }

    public String replaceAll(String regex, String with) {
        return Pattern.compile(regex).matcher(this).replaceAll(with);
    }

    public String[] split(String regex) { return split(regex, 0); }

    public String replaceFirst(String regex, String with) {
        return Pattern.compile(regex).matcher(this).replaceFirst(with);
    }

    public String[] split(String regex, int limit) {
        if (regex.length() != 1 || ".$|()[{^?*+\\".contains(regex)) return Pattern.compile(regex).split(this, limit);
        ArrayList<String> parts = new ArrayList<>();
        int start = 0;
        for (int at; parts.size() != limit - 1 && (at = indexOf(regex.value[0], start)) >= 0; start = at + 1) {
            parts.add(substring(start, at));
        }
        parts.add(substring(start));
        while (limit == 0 && start > 0 && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
            parts.remove(parts.size() - 1);
        }
        return parts.toArray(new String[parts.size()]);
    }

    public static String join(CharSequence delimiter, CharSequence... elements) {
        return join(delimiter, Arrays.asList(elements));
    }

    public static String join(CharSequence delimiter, Iterable<? extends CharSequence> elements) {
        StringJoiner joiner = new StringJoiner(delimiter);
        for (CharSequence element : elements) joiner.add(element);
        return joiner.toString();
    }

    public String toUpperCase() { return changeCase('a'); }
    public String toLowerCase() { return changeCase('A'); }
    public String toUpperCase(Locale locale) { return toUpperCase(); }
    public String toLowerCase(Locale locale) { return toLowerCase(); }

    /** Changes the case of the letters that have the case of {@code a}. */
    private String changeCase(char a) {
        char[] chars = value.clone();
        boolean changed = false;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c > 127) return a == 'a' ? VM.toUpperCase(this) : VM.toLowerCase(this);
            if (c >= a && c < a + 26) {
                chars[i] ^= ' ';
                changed = true;
            }
        }
        return changed ? new String(chars, true) : this;
    }

    public String trim() {
        int start = 0, end = value.length;
        while (start < end && value[start] <= ' ') start++;
        while (start < end && value[end - 1] <= ' ') end--;
        return substring(start, end);
    }

    private int leadingSpace() {
        int count = 0;
        while (count < value.length && Character.isWhitespace(value[count])) count++;
        return count;
    }

    public boolean isBlank() { return leadingSpace() == value.length; }
    public String strip() { return stripLeading().stripTrailing(); }
    public String stripLeading() { return substring(leadingSpace()); }

    public String stripTrailing() {
        int end = value.length;
        while (end > 0 && Character.isWhitespace(value[end - 1])) end--;
        return substring(0, end);
    }

    /** The lines, with an empty one after a final line break. */
    private String[] allLines() { return replace("\r\n", "\n").replace('\r', '\n').split("\n", -1); }

    public Stream<String> lines() {
        String[] lines = allLines();
        return Arrays.stream(lines, 0, lines[lines.length - 1].isEmpty() ? lines.length - 1 : lines.length);
    }

    public String indent(int n) {
        StringBuilder text = new StringBuilder();
        for (String line : lines().toList()) {
            text.append(n >= 0 ? " ".repeat(n) + line : line.substring(Math.min(-n, line.leadingSpace()))).append('\n');
        }
        return text.toString();
    }

    public String stripIndent() {
        String[] lines = allLines();
        int margin = lines[lines.length - 1].leadingSpace();
        for (String line : lines) {
            if (!line.isBlank()) margin = Math.min(margin, line.leadingSpace());
        }
        for (int i = 0; i < lines.length; i++) {
            lines[i] = lines[i].isBlank() ? "" : lines[i].substring(margin).stripTrailing();
        }
        return join("\n", lines);
    }

    public String translateEscapes() {
        return Pattern.compile("(?s)\\\\([0-3]?[0-7]{1,2}|\r\n|.)").matcher(this).replaceAll(escape -> {
            char c = escape.group(1).charAt(0);
            int known = "btnfrs\"'\\".indexOf(c);
            if (c == '\n' || c == '\r') return "";
            if (known < 0 && (c < '0' || c > '7')) {
                throw Errors.argument(format("Invalid escape sequence: \\%c \\\\u%04X", c, (int) c));
            }
            return "\\" + (known < 0 ? (char) Integer.parseInt(escape.group(1), 8) : "\b\t\n\f\r \"'\\".charAt(known));
        });
    }

    public <R> R transform(Function<? super String, ? extends R> f) { return f.apply(this); }
    public String formatted(Object... args) { return format(this, args); }

    public static String format(String format, Object... args) {
        return new Formatter().format(format, args).toString();
    }

    public static String format(Locale locale, String format, Object... args) {
        return new Formatter(locale).format(format, args).toString();
    }

    public static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    public static String valueOf(char c) { return new String(new char[] {c}, true); }
    public static String valueOf(boolean b) { return b ? "true" : "false"; }
    //# each int long float double
    public static String valueOf($t$ number) { return $Box$.toString(number); }
    //# end
    //# each name in valueOf copyValueOf
    public static String $name$(char[] chars) { return new String(chars); }
    public static String $name$(char[] chars, int offset, int count) { return new String(chars, offset, count); }
    //# end
}
