package java.util;

import java.io.*;
import java.math.*;
import java.nio.charset.Charset;
import java.util.function.Function;
import java.util.regex.*;
import java.util.stream.Stream;
import jdk.internal.math.Decimal;

/** Reads no further than it must, so that a program can prompt between answers. */
public final class Scanner implements Iterator<String>, Closeable {
    private Reader source;
    private String text = "";
    private int at;
    /** The token that {@code peek} saw last. */
    private int start, end;
    /** Null for white space. */
    private Pattern delimiter;
    private Matcher matcher;
    private boolean closed, decimalComma;

    public Scanner(String text) { this.text = text.toString(); }
    public Scanner(Readable source) { this.source = (Reader) source; }
    public Scanner(InputStream source) { this(new InputStreamReader(source)); }
    public Scanner(InputStream source, Charset charset) { this(new InputStreamReader(source, charset)); }
    public Scanner(InputStream source, String charset) { this(source, Charset.forName(charset)); }

    public void close() { closed = true; }
    public Scanner useDelimiter(String regex) { return useDelimiter(Pattern.compile(regex)); }
    public Scanner reset() { return useDelimiter((Pattern) null); }

    public Scanner useLocale(Locale locale) {
        decimalComma = Decimal.localize(".", locale).equals(",");
        return this;
    }

    public Scanner useDelimiter(Pattern pattern) {
        delimiter = pattern;
        matcher = null;
        return this;
    }

    private boolean readMore() {
        char[] block = new char[Math.max(1024, text.length())];
        try {
            int count = source == null ? -1 : source.read(block);
            if (count < 0) source = null;
            else text += new String(block, 0, count);
        } catch (IOException e) {
            source = null;
        }
        matcher = null;
        return source != null;
    }

    private boolean has(int index) {
        while (index >= text.length()) {
            if (!readMore()) return false;
        }
        return true;
    }

    private void begin() {
        if (closed) throw new IllegalStateException("Scanner closed");
        if (source == null || at < 1024) return;
        text = text.substring(at);
        at = 0;
        matcher = null;
    }

    private Matcher delimiterFrom(int index) {
        if (matcher == null) matcher = delimiter.matcher(text);
        return matcher.region(index, text.length());
    }

    /** The next token, or null. */
    private String peek() {
        begin();
        if (delimiter == null) {
            for (start = at; has(start) && Character.isWhitespace(text.charAt(start)); ) start++;
            for (end = start; has(end) && !Character.isWhitespace(text.charAt(end)); ) end++;
            return start < end ? text.substring(start, end) : null;
        }
        do {
            start = delimiterFrom(at).lookingAt() ? matcher.end() : at;
            boolean found = delimiterFrom(start).find() && (matcher.end() > start || matcher.find());
            end = found ? matcher.start() : text.length();
            if (found && start < text.length()) break;
        } while (readMore());
        return start < text.length() ? text.substring(start, end) : null;
    }

    /** The value of the next token, or null if it has none. */
    private <T> T peek(Function<String, T> parser) {
        String token = peek();
        try {
            return token == null ? null : parser.apply(token);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private <T> T take(Function<String, T> parser) {
        String token = peek();
        if (token == null) throw new NoSuchElementException();
        at = start;
        try {
            T value = parser.apply(token);
            if (value == null) throw new InputMismatchException();
            at = end;
            return value;
        } catch (NumberFormatException e) {
            throw new InputMismatchException(token.matches("[-+]?\\d+") ? e.getMessage() : null);
        }
    }

    /** Takes the commas out of a well-grouped number, and spoils one with a type suffix. */
    private String plain(String token) {
        if (decimalComma) token = Decimal.localize(token, Locale.GERMAN);
        if (token.indexOf(',') >= 0 && token.matches("[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?")) {
            return token.replace(",", "");
        }
        return "dDfF".indexOf(token.isEmpty() ? 0 : token.charAt(token.length() - 1)) < 0 ? token : "";
    }

    private static Boolean truth(String token) {
        return token.equalsIgnoreCase("true") ? Boolean.TRUE : token.equalsIgnoreCase("false") ? Boolean.FALSE : null;
    }

    public boolean hasNext() { return peek() != null; }
    public String next() { return take(token -> token); }
    public boolean hasNext(String regex) { return hasNext(Pattern.compile(regex)); }
    public String next(String regex) { return next(Pattern.compile(regex)); }

    public boolean hasNext(Pattern pattern) { return hasNext() && pattern.matcher(peek()).matches(); }
    public String next(Pattern pattern) { return take(token -> pattern.matcher(token).matches() ? token : null); }
    public Stream<String> tokens() {
        return Stream.generate(() -> hasNext() ? next() : null).takeWhile(Objects::nonNull);
    }

    public boolean hasNextBoolean() { return peek(Scanner::truth) != null; }
    public boolean nextBoolean() { return take(Scanner::truth); }
    public boolean hasNextInt(int radix) { return peek(token -> Integer.valueOf(token, radix)) != null; }
    public int nextInt(int radix) { return take(token -> Integer.valueOf(token, radix)); }
    //# each t:T:make in byte:Byte:Byte.valueOf short:Short:Short.valueOf int:Int:Integer.valueOf long:Long:Long.valueOf
    //# and float:Float:Float.valueOf double:Double:Double.valueOf BigInteger:BigInteger:new~BigInteger
    //# and BigDecimal:BigDecimal:new~BigDecimal
    public boolean hasNext$T$() { return peek(token -> $make$(plain(token))) != null; }
    public $t$ next$T$() { return take(token -> $make$(plain(token))); }
    //# end

    public Scanner skip(String regex) {
        hasNextLine();
        Matcher skipped = Pattern.compile(regex).matcher(text).region(at, text.length());
        if (!skipped.lookingAt()) throw new NoSuchElementException();
        at = skipped.end();
        return this;
    }

    public boolean hasNextLine() {
        begin();
        return has(at);
    }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        int stop;
        while ((stop = text.indexOf('\n', at)) < 0 && readMore()) {}
        String line = text.substring(at, stop < 0 ? text.length() : stop);
        at = stop < 0 ? text.length() : stop + 1;
        return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
    }
}
