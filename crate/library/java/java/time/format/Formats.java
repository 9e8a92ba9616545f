package java.time.format;

import java.time.*;
import java.time.temporal.TemporalAccessor;
import java.util.*;
import java.util.regex.*;
import jdk.internal.misc.Errors;

//# file DateTimeParseException
public class DateTimeParseException extends DateTimeException {
    public DateTimeParseException(String message, CharSequence text, int index) { super(message); }

    DateTimeParseException(CharSequence text, String detail, Throwable cause) {
        super("Text '" + text + "' could not be parsed" + detail, cause);
    }
}
//# file TextStyle
public enum TextStyle { FULL, SHORT, NARROW }
//# file ResolverStyle
public enum ResolverStyle { STRICT, SMART }
//# file DateTimeFormatter
/** Patterns made of the letters in {@code FIELDS}, with English names. Brackets make a part optional in parsing. */
public final class DateTimeFormatter {
    private static final String FIELDS = "yMdHmsSEahD";
    private static final Pattern TOKEN = Pattern.compile("'([^']*)'|([a-zA-Z])\\2*|.");
    public static final DateTimeFormatter ISO_LOCAL_DATE = new DateTimeFormatter("yyyy-MM-dd", true),
            ISO_DATE = ISO_LOCAL_DATE;
    public static final DateTimeFormatter ISO_LOCAL_TIME = new DateTimeFormatter("HH:mm[:ss]", true);
    public static final DateTimeFormatter ISO_LOCAL_DATE_TIME = new DateTimeFormatter("yyyy-MM-dd'T'HH:mm[:ss]", true);
    public static final DateTimeFormatter ISO_DATE_TIME = ISO_LOCAL_DATE_TIME, ISO_TIME = ISO_LOCAL_TIME;
    public static final DateTimeFormatter BASIC_ISO_DATE = new DateTimeFormatter("yyyyMMdd", true);

    private final String pattern;
    private final List<MatchResult> tokens;
    /** Unless it is set, a day past the end of its month means the last one. */
    private final boolean strict;

    private DateTimeFormatter(String pattern, boolean strict) {
        this.pattern = pattern;
        this.strict = strict;
        tokens = TOKEN.matcher(pattern).results().toList();
    }

    public static DateTimeFormatter ofPattern(String pattern) { return new DateTimeFormatter(pattern, false); }

    public static DateTimeFormatter ofPattern(String pattern, Locale locale) {
        return ofPattern(pattern).withLocale(locale);
    }

    public DateTimeFormatter withLocale(Locale locale) {
        if (pattern.contains("MMM") || pattern.contains("E")) Errors.requireEnglish(locale);
        return this;
    }

    public DateTimeFormatter withResolverStyle(ResolverStyle style) {
        return new DateTimeFormatter(pattern, style == ResolverStyle.STRICT);
    }

    /** The token's place in {@code FIELDS}, or -1 for literal text. */
    private static int field(MatchResult token) {
        if (token.group(2) == null) return -1;
        int field = FIELDS.indexOf(token.group(2).replace('u', 'y'));
        if (field < 0) throw new IllegalArgumentException("Unknown pattern letter: " + token.group(2));
        return field;
    }

    private static String literal(MatchResult token) {
        return token.group(1) != null ? token.group(1) : token.group().replaceAll("[\\[\\]]", "");
    }

    /** The names of a field's values from one up, or null if it is written as a number. */
    private static String[] names(int field, int width) {
        char letter = FIELDS.charAt(field);
        if (letter == 'a') return new String[] {"AM", "PM"};
        if (letter != 'E' && (letter != 'M' || width < 3)) return null;
        TextStyle style = width > 3 ? TextStyle.FULL : TextStyle.SHORT;
        String[] names = new String[letter == 'E' ? 7 : 12];
        Arrays.setAll(names, i -> letter == 'E' ? DayOfWeek.of(i + 1).getDisplayName(style, Locale.US)
                : Month.of(i + 1).getDisplayName(style, Locale.US));
        return names;
    }

    public String format(TemporalAccessor temporal) {
        LocalDateTime x = temporal instanceof LocalDate ? ((LocalDate) temporal).atStartOfDay()
                : temporal instanceof LocalTime ? LocalDate.ofEpochDay(0).atTime((LocalTime) temporal)
                : (LocalDateTime) temporal;
        int[] values = {x.getYear(), x.getMonthValue(), x.getDayOfMonth(), x.getHour(), x.getMinute(), x.getSecond(),
            x.getNano() / 1_000_000, x.getDayOfWeek().getValue(), x.getHour() / 12 + 1, (x.getHour() + 11) % 12 + 1,
                    x.getDayOfYear()};
        StringBuilder text = new StringBuilder();
        for (MatchResult token : tokens) {
            int field = field(token), width = token.group().length();
            if (field < 0) text.append(literal(token));
            else if (names(field, width) != null) text.append(names(field, width)[values[field] - 1]);
            else text.append(
                    String.format("%0" + width + "d", field == 0 && width == 2 ? values[0] % 100 : values[field]));
        }
        return text.toString();
    }

    public TemporalAccessor parse(CharSequence input) {
        String text = input.toString();
        int[] values = {1970, 1, 1, 0, 0, 0, 0, 0, 0, -1, 0};
        int at = 0;
        for (MatchResult token : tokens) {
            if (at == text.length() && token.group().equals("[")) break;
            int field = field(token), width = token.group().length();
            String[] names = field < 0 ? null : names(field, width);
            String regex = field < 0 ? Pattern.quote(literal(token)) : names != null ? String.join("|", names)
                    : width == 1 ? "\\d+" : "\\d{" + width + "}";
            Matcher part = Pattern.compile(regex).matcher(text).region(at, text.length());
            if (!part.lookingAt()) throw new DateTimeParseException(text, " at index " + at, null);
            if (field >= 0) {
                values[field] = names != null ? List.of(names).indexOf(part.group()) + 1
                        : Integer.parseInt(part.group());
            }
            if (field == 0 && width == 2) values[0] += 2000;
            at = part.end();
        }
        if (at < text.length()) throw new DateTimeParseException(text, ", unparsed text found at index " + at, null);
        int hour = values[9] < 0 ? values[3] : values[9] % 12 + 12 * (values[8] - 1);
        try {
            LocalDate date = strict ? LocalDate.of(values[0], values[1], values[2])
                    : LocalDate.of(values[0], 1, values[2]).withMonth(values[1]);
            return date.atTime(LocalTime.of(hour, values[4], values[5], values[6] * 1_000_000));
        } catch (DateTimeException e) {
            throw new DateTimeParseException(text, ": " + e.getMessage(), e);
        }
    }
}
