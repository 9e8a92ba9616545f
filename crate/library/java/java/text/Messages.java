package java.text;

import java.time.*;
import java.time.format.*;
import java.time.temporal.ChronoUnit;
import java.util.*;
import java.util.regex.*;

//# file SimpleDateFormat
public class SimpleDateFormat {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private final DateTimeFormatter formatter;

    public SimpleDateFormat(String pattern) { formatter = DateTimeFormatter.ofPattern(pattern); }
    public SimpleDateFormat(String pattern, Locale locale) { this(pattern); }

    public final String format(Date date) { return formatter.format(EPOCH.plus(date.getTime(), ChronoUnit.MILLIS)); }

    public Date parse(String text) throws ParseException {
        try {
            return new Date(EPOCH.until(LocalDateTime.parse(text, formatter), ChronoUnit.MILLIS));
        } catch (DateTimeParseException e) {
            throw new ParseException("Unparseable date: \"" + text + "\"", 0);
        }
    }
}
//# file MessageFormat
public class MessageFormat {
    private static final Pattern PART = Pattern.compile("''|'([^']*)'?|\\{(\\d+)(?:, *(\\w+)(?:,([^}]*))?)?}");

    private MessageFormat() {}

    public static String format(String pattern, Object... args) {
        return PART.matcher(pattern).replaceAll(part -> Matcher.quoteReplacement(expand(part, args)));
    }

    private static String expand(MatchResult part, Object[] args) {
        if (part.group(2) == null) return part.group(1) == null ? "'" : part.group(1);
        int index = Integer.parseInt(part.group(2));
        if (index >= args.length) return "{" + index + "}";
        if (part.group(3) != null && !part.group(3).equals("number")) {
            throw new UnsupportedOperationException("deoptscope's MessageFormat has no format type " + part.group(3));
        }
        if (!(args[index] instanceof Number)) return String.valueOf(args[index]);
        NumberFormat format = switch (Objects.toString(part.group(4), "").trim()) {
            case "" -> NumberFormat.getInstance();
            case "integer" -> NumberFormat.getIntegerInstance();
            case "percent" -> NumberFormat.getPercentInstance();
            case "currency" -> NumberFormat.getCurrencyInstance();
            default -> new DecimalFormat(part.group(4));
        };
        return format.format(args[index]);
    }
}
