package java.util;

import java.io.*;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.SimpleDateFormat;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import jdk.internal.math.Decimal;

public final class Formatter implements Closeable, Flushable {
    /** Flag {@code i} of this text is bit {@code i} of {@code flags}. */
    private static final String FLAGS = "-#+ 0,(<";
    private static final int LEFT = 1, ALTERNATE = 2, PLUS = 4, SPACE = 8, ZERO = 16, GROUP = 32, BRACKET = 64,
            PREVIOUS = 128;

    /** What may follow {@code %t}, and the pattern that each stands for. */
    private static final String TIME_FIELDS = "HIklMSLpBbAaYyjmdeRTrDF";
    private static final String TIME_PATTERNS =
            "HH,hh,H,h,mm,ss,SSS,a,MMMM,MMM,EEEE,EEE,yyyy,yy,DDD,MM,dd,d,HH:mm,HH:mm:ss,hh:mm:ss a,MM/dd/yy,yyyy-MM-dd";

    private final Appendable out;
    private final Locale locale;
    /** The format, the result so far, and the parts of the specifier being read. */
    private char[] chars;
    private StringBuilder text;
    private int at, flags, width, precision;
    private char conversion;

    public Formatter() { this(new StringBuilder(), null); }
    public Formatter(Locale locale) { this(new StringBuilder(), locale); }
    public Formatter(Appendable out) { this(out, null); }
    public Formatter(PrintStream out) { this(out, null); }

    public Formatter(Appendable out, Locale locale) {
        this.out = out;
        this.locale = locale != null ? locale : Locale.Default.chosen;
    }

    public Appendable out() { return out; }
    public String toString() { return out.toString(); }
    public void flush() {}
    public void close() {}

    public Formatter format(Locale locale, String format, Object... args) {
        new Formatter(out, locale).format(format, args);
        return this;
    }

    public Formatter format(String format, Object... args) {
        chars = format.toCharArray();
        text = new StringBuilder();
        try {
            expand(format, args);
        } catch (MissingFormatArgumentException | IllegalFormatConversionException e) {
            // The JDK reads the whole format first: a fault in that comes before any output, and before this one.
            for (int start; (start = format.indexOf('%', at)) >= 0; ) readSpecifier(start);
            flushText();
            throw e;
        }
        flushText();
        return this;
    }

    private void expand(String format, Object[] args) {
        int done = 0, next = 0, index = -1;
        for (int start; (start = format.indexOf('%', done)) >= 0; done = at) {
            int explicit = readSpecifier(start);
            if (start > done) text.append(chars, done, start - done);
            if (conversion == 'n' || conversion == '%') {
                text.append(pad(conversion == 'n' ? "\n" : "%"));
                continue;
            }
            if (width < 0 && (flags & (LEFT | ZERO)) != 0) {
                throw new MissingFormatWidthException(format.substring(start, at));
            }
            if ((flags & PREVIOUS) == 0) index = explicit > 0 ? explicit - 1 : next++;
            if (index < 0 || args != null && index >= args.length) {
                throw new MissingFormatArgumentException("Format specifier '" + format.substring(start, at) + "'");
            }
            boolean upper = conversion < 'a';
            conversion |= ' ';
            String value = convert(args == null ? null : args[index]);
            text.append(pad(upper ? value.toUpperCase() : value));
        }
        if (done < chars.length) text.append(chars, done, chars.length - done);
    }

    private void flushText() {
        try {
            out.append(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private char peek() { return at < chars.length ? chars[at] : 0; }

    private int readNumber() {
        int number = -1;
        for (char c; (c = peek()) >= '0' && c <= '9'; at++) number = (number < 0 ? 0 : number * 10) + c - '0';
        return number;
    }

    /** Gives the explicit argument index, or -1. */
    private int readSpecifier(int start) {
        at = start + 1;
        flags = 0;
        width = precision = -1;
        int explicit = peek() < 'A' ? readOptions() : -1;
        conversion = peek();
        if ("dsnf%cxbegoaXSCBEGAhHtT".indexOf(conversion) < 0) {
            char blamed = Character.isLetter(conversion) ? conversion
                    : start + 1 < chars.length ? chars[start + 1] : '%';
            throw new UnknownFormatConversionException("Conversion = '" + blamed + "'");
        }
        at++;
        if ((conversion | ' ') == 't' && TIME_FIELDS.indexOf(chars[Math.min(at++, chars.length - 1)]) < 0) {
            throw new UnknownFormatConversionException(
                    "Conversion = 't" + (at > chars.length ? "" : chars[at - 1]) + "'");
        }
        return explicit;
    }

    private int readOptions() {
        int first = at, explicit = readNumber();
        if (explicit >= 0 && peek() == '$') {
            at++;
        } else {
            at = first;
            explicit = -1;
        }
        for (int flag; (flag = FLAGS.indexOf(peek())) >= 0; at++) {
            if ((flags >> flag & 1) != 0) throw new DuplicateFormatFlagsException("Flags = '" + peek() + "'");
            flags |= 1 << flag;
        }
        width = readNumber();
        if (peek() == '.') {
            at++;
            if ((precision = readNumber()) < 0) at--;
        }
        if (has(LEFT) && has(ZERO) || has(PLUS) && has(SPACE)) {
            throw new IllegalFormatFlagsException("Flags = '" + spell(flags) + "'");
        }
        return explicit;
    }

    private static String spell(int flags) {
        return flags == 0 ? "" : FLAGS.charAt(Integer.numberOfTrailingZeros(flags)) + spell(flags & flags - 1);
    }

    private boolean has(int flag) { return (flags & flag) != 0; }

    private void forbid(int bad) {
        if (has(bad)) {
            throw new FormatFlagsConversionMismatchException(
                    "Conversion = " + conversion + ", Flags = " + spell(flags & bad));
        }
    }

    private String pad(String text) {
        if (width <= text.length()) return text;
        String spaces = " ".repeat(width - text.length());
        return has(LEFT) ? text + spaces : spaces + text;
    }

    private String convert(Object x) {
        if (conversion == 's' || conversion == 'b' || conversion == 'h' || x == null) {
            if (x != null) forbid(~(LEFT | PREVIOUS));
            String text = conversion == 'b' ? String.valueOf(x instanceof Boolean ? x : x != null)
                    : conversion == 'h' && x != null ? Integer.toHexString(x.hashCode()) : String.valueOf(x);
            return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text;
        }
        if (conversion == 'd' || conversion == 'x' || conversion == 'o' || conversion == 'c') {
            if (precision >= 0) throw new IllegalFormatPrecisionException(String.valueOf(precision));
            if (conversion == 'c' && x instanceof Character) return x.toString();
            int bits = x instanceof Integer ? 32 : x instanceof Long ? 64 : x instanceof Short ? 16
                    : x instanceof Byte ? 8 : 0;
            if (conversion == 'c' && bits % 64 != 0) return Character.toString(((Number) x).intValue());
            if (conversion != 'c' && (bits > 0 || x instanceof BigInteger)) return integer((Number) x, bits);
        } else if (conversion == 't') {
            return time(x);
        } else if (x instanceof Double || x instanceof Float) {
            return floating(((Number) x).doubleValue());
        } else if (x instanceof BigDecimal) {
            return decimal(x.toString());
        }
        throw new IllegalFormatConversionException(conversion + " != " + x.getClass().getName());
    }

    private String time(Object x) {
        char field = chars[at - 1];
        String pattern = TIME_PATTERNS.split(",")[TIME_FIELDS.indexOf(field)], value;
        if (x instanceof Long) x = new Date((Long) x);
        if (x instanceof Date) value = new SimpleDateFormat(pattern).format((Date) x);
        else if (x instanceof TemporalAccessor) value = DateTimeFormatter.ofPattern(pattern)
                .format((TemporalAccessor) x);
        else throw new IllegalFormatConversionException(field + " != " + x.getClass().getName());
        return field == 'p' ? value.toLowerCase() : value;
    }

    /** {@code bits} is zero for a BigInteger. */
    private String integer(Number x, int bits) {
        if (conversion == 'd' && flags == 0) return x.toString();
        forbid(conversion == 'd' ? ALTERNATE : bits == 0 ? GROUP : GROUP | PLUS | SPACE | BRACKET);
        int radix = conversion == 'x' ? 16 : 8;
        String text = conversion == 'd' ? x.toString() : bits == 0 ? ((BigInteger) x).toString(radix)
                : Long.toUnsignedString(x.longValue() & -1L >>> 64 - bits, radix);
        boolean negative = text.charAt(0) == '-';
        return signed(negative, !has(ALTERNATE) ? "" : radix == 16 ? "0x" : "0", negative ? text.substring(1) : text);
    }

    private String floating(double x) {
        if (x != x) return "NaN";
        if (Double.isInfinite(x)) {
            flags &= ~ZERO;
            return signed(x < 0, "", "Infinity");
        }
        return conversion == 'a' ? Double.toHexString(x) : decimal(Double.toString(x));
    }

    /** Java rounds the shortest digits that identify a double, not its exact value. */
    private String decimal(String text) {
        Decimal number = new Decimal(text);
        int fraction = precision < 0 ? 6 : precision;
        if (conversion == 'g' && fraction > 0) fraction--;
        number.round(conversion == 'f' ? number.point + fraction : fraction + 1);
        int exponent = number.point - 1;
        String digits;
        if (conversion == 'f' || conversion == 'g' && exponent >= -4 && exponent <= fraction) {
            digits = number.spell(number.point, conversion == 'f' ? fraction : fraction - exponent);
            if (has(ALTERNATE) && fraction == 0) digits += ".";
        } else {
            int size = Math.abs(exponent);
            digits = number.spell(1, fraction) + (exponent < 0 ? "e-" : "e+") + (size < 10 ? "0" : "") + size;
        }
        return signed(text.charAt(0) == '-', "", digits);
    }

    private String signed(boolean negative, String prefix, String digits) {
        if (has(GROUP)) digits = Decimal.group(digits, 3);
        if (locale != null) digits = Decimal.localize(digits, locale);
        if (flags == 0 && !negative) return digits;
        prefix = (negative ? has(BRACKET) ? "(" : "-" : has(PLUS) ? "+" : has(SPACE) ? " " : "") + prefix;
        if (negative && has(BRACKET)) digits += ")";
        int zeros = has(ZERO) ? width - prefix.length() - digits.length() : 0;
        return prefix + (zeros > 0 ? "0".repeat(zeros) : "") + digits;
    }
}
