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
/**
 * Patterns made of the letters in {@code FIELDS}, with English names.
 * Brackets make the rest optional in parsing.
 * The letter f is our own: the point and fraction of a second, if there is one.
 */
public final class DateTimeFormatter {
    private static final String FIELDS = "yMdHmsSEahDf";
    private static final int YEAR = 0, MONTH = 1, DAY = 2, HOUR = 3, MINUTE = 4, SECOND = 5, FRACTION = 6, HALF_DAY = 8;
    private static final int CLOCK_HOUR = 9, ANY_FRACTION = 11;
    private static final Pattern TOKEN = Pattern.compile("'([^']*)'|([a-zA-Z])\\2*|.");
    public static final DateTimeFormatter ISO_LOCAL_DATE = new DateTimeFormatter("yyyy-MM-dd", true),
            ISO_DATE = ISO_LOCAL_DATE;
    public static final DateTimeFormatter ISO_LOCAL_TIME = new DateTimeFormatter("HH:mm[:ssf]", true);
    public static final DateTimeFormatter ISO_LOCAL_DATE_TIME = new DateTimeFormatter("yyyy-MM-dd'T'HH:mm[:ssf]", true);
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
        if (temporal instanceof ZonedDateTime) temporal = ((ZonedDateTime) temporal).toLocalDateTime();
        LocalDateTime x = temporal instanceof LocalDate ? ((LocalDate) temporal).atStartOfDay()
                : temporal instanceof LocalTime ? LocalDate.ofEpochDay(0).atTime((LocalTime) temporal)
                : (LocalDateTime) temporal;
        int[] values = {x.getYear(), x.getMonthValue(), x.getDayOfMonth(), x.getHour(), x.getMinute(), x.getSecond(),
            x.getNano(), x.getDayOfWeek().getValue(), x.getHour() / 12 + 1, (x.getHour() + 11) % 12 + 1,
            x.getDayOfYear()};
        StringBuilder text = new StringBuilder();
        for (MatchResult token : tokens) {
            int field = field(token), width = token.group().length();
            if (field < 0) text.append(literal(token));
            else if (field == FRACTION) text.append(String.format("%09d", x.getNano()), 0, width);
            else if (field == ANY_FRACTION) text.append(String.format(".%09d", x.getNano()).replaceAll("\\.?0*$", ""));
            else if (names(field, width) != null) text.append(names(field, width)[values[field] - 1]);
            else if (field == YEAR && width == 2) text.append(String.format("%02d", x.getYear() % 100));
            else text.append(String.format("%0" + width + "d", values[field]));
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
                    : field == ANY_FRACTION ? "(\\.\\d{1,9})?" : width == 1 ? "\\d+" : "\\d{" + width + "}";
            Matcher part = Pattern.compile(regex).matcher(text).region(at, text.length());
            if (!part.lookingAt()) throw new DateTimeParseException(text, " at index " + at, null);
            if (field == FRACTION || field == ANY_FRACTION) {
                values[FRACTION] = Integer.parseInt((part.group().replace(".", "") + "000000000").substring(0, 9));
            } else if (field >= 0) {
                values[field] = names != null ? List.of(names).indexOf(part.group()) + 1
                        : Integer.parseInt(part.group());
            }
            if (field == YEAR && width == 2) values[YEAR] += 2000;
            at = part.end();
        }
        if (at < text.length()) throw new DateTimeParseException(text, ", unparsed text found at index " + at, null);
        int hour = values[CLOCK_HOUR] < 0 ? values[HOUR] : values[CLOCK_HOUR] % 12 + 12 * (values[HALF_DAY] - 1);
        try {
            LocalDate date = strict ? LocalDate.of(values[YEAR], values[MONTH], values[DAY])
                    : LocalDate.of(values[YEAR], 1, values[DAY]).withMonth(values[MONTH]);
            return date.atTime(LocalTime.of(hour, values[MINUTE], values[SECOND], values[FRACTION]));
        } catch (DateTimeException e) {
            throw new DateTimeParseException(text, ": " + e.getMessage(), e);
        }
    }
}
