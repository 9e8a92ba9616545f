package java.text;

import java.math.*;
import java.util.Locale;
import java.util.regex.*;
import jdk.internal.math.Decimal;

//# file ParseException
public class ParseException extends Exception {
    private final int offset;

    public ParseException(String message, int offset) {
        super(message);
        this.offset = offset;
    }

    public int getErrorOffset() { return offset; }
}
//# file DecimalFormatSymbols
public class DecimalFormatSymbols {
    char point, group;

    public DecimalFormatSymbols() { this(Locale.getDefault()); }

    public DecimalFormatSymbols(Locale locale) {
        point = Decimal.localize(".", locale).charAt(0);
        group = Decimal.localize(",", locale).charAt(0);
    }

    public static DecimalFormatSymbols getInstance(Locale locale) { return new DecimalFormatSymbols(locale); }
    public void setDecimalSeparator(char c) { point = c; }
    public void setGroupingSeparator(char c) { group = c; }
}
//# file NumberFormat
public abstract class NumberFormat {
    String prefix = "", suffix = "", negativePrefix = "-", negativeSuffix = "";
    DecimalFormatSymbols symbols;
    int minWhole, minFraction, maxFraction, groupSize, exponentDigits, multiplier = 1;
    private RoundingMode mode = RoundingMode.HALF_EVEN;

    NumberFormat() {}

    //# each Kind:pattern in :"#,##0.###" Number:"#,##0.###" Integer:"#,##0" Percent:"#,##0%" Currency:currency(locale)
    public static NumberFormat get$Kind$Instance() { return get$Kind$Instance(Locale.getDefault()); }

    public static NumberFormat get$Kind$Instance(Locale locale) {
        return new DecimalFormat($pattern$, new DecimalFormatSymbols(locale));
    }

    //# end
    private static String currency(Locale locale) {
        String country = locale.getCountry();
        if (country.equals("JP")) return "\uffe5#,##0";
        if (country.matches("DE|FR|IT|ES")) return "#,##0.00\u00a0\u20ac";
        if (country.matches("US|CA|AU|GB")) return country.equals("GB") ? "\u00a3#,##0.00" : "$#,##0.00";
        throw new UnsupportedOperationException("deoptscope's class library has no currency for the locale " + locale);
    }

    public void setRoundingMode(RoundingMode mode) { this.mode = mode; }
    public void setGroupingUsed(boolean used) { groupSize = used ? 3 : 0; }
    public void setMinimumIntegerDigits(int count) { minWhole = count; }
    public void setMinimumFractionDigits(int count) { maxFraction = Math.max(maxFraction, minFraction = count); }
    public void setMaximumFractionDigits(int count) { minFraction = Math.min(minFraction, maxFraction = count); }
    public final String format(long n) { return format(BigDecimal.valueOf(n)); }

    public final String format(Object x) {
        if (x instanceof Double || x instanceof Float) return format(((Number) x).doubleValue());
        if (!(x instanceof Number)) throw new IllegalArgumentException("Cannot format given Object as a Number");
        BigDecimal n = new BigDecimal(x.toString()).multiply(BigDecimal.valueOf(multiplier));
        return signed(n.signum() < 0, digits(n, n));
    }

    public final String format(double x) {
        if (x != x) return "NaN";
        x *= multiplier;
        return signed(x < 0 || 1 / x < 0, Double.isInfinite(x) ? "\u221e"
                : digits(BigDecimal.valueOf(x), new BigDecimal(x)));
    }

    private String signed(boolean negative, String digits) {
        return negative ? negativePrefix + digits + negativeSuffix : prefix + digits + suffix;
    }

    /** The shortest digits are printed if they fit; rounding goes by the exact value. */
    private String digits(BigDecimal shortest, BigDecimal exact) {
        int exponent = 0;
        if (exponentDigits > 0 && exact.signum() != 0) {
            BigDecimal rounded = exact.round(new MathContext(Math.max(minWhole, 1) + maxFraction, mode));
            exponent = rounded.precision() - rounded.scale() - Math.max(minWhole, 1);
        }
        BigDecimal n = shortest.scaleByPowerOfTen(-exponent);
        if (n.scale() > maxFraction) n = exact.scaleByPowerOfTen(-exponent).setScale(maxFraction, mode);
        n = n.abs().stripTrailingZeros();
        String text = n.setScale(Math.max(n.scale(), minFraction)).toPlainString();
        text = "0".repeat(Math.max(0, minWhole - (text + ".").indexOf('.'))) + text;
        if (minWhole == 0 && text.startsWith("0.")) text = text.substring(1);
        if (groupSize > 0) text = Decimal.group(text, groupSize);
        text = text.replace(',', '\0').replace('.', symbols.point).replace('\0', symbols.group);
        return exponentDigits == 0 ? text
                : text + (exponent < 0 ? "E-" : "E") + String.format("%0" + exponentDigits + "d", Math.abs(exponent));
    }

    public Number parse(String text) throws ParseException {
        String plain = text.replace(String.valueOf(symbols.group), "").replace(symbols.point, '.');
        Matcher number = Pattern.compile("(-?)" + Pattern.quote(prefix) + "(\\d*\\.?\\d+(E-?\\d+)?)").matcher(plain);
        if (!number.lookingAt()) throw new ParseException("Unparseable number: \"" + text + "\"", 0);
        double x = Double.parseDouble(number.group(1) + number.group(2)) / multiplier;
        return x == (long) x ? (Number) Long.valueOf((long) x) : (Number) Double.valueOf(x);
    }
}
//# file DecimalFormat
public class DecimalFormat extends NumberFormat {
    public DecimalFormat() { this("#,##0.###"); }
    public DecimalFormat(String pattern) { this(pattern, new DecimalFormatSymbols()); }

    public DecimalFormat(String pattern, DecimalFormatSymbols symbols) {
        this.symbols = symbols;
        applyPattern(pattern);
    }

    public void setGroupingSize(int size) { groupSize = size; }
    public void setPositivePrefix(String text) { prefix = text; }
    public void setNegativePrefix(String text) { negativePrefix = text; }
    public void setDecimalFormatSymbols(DecimalFormatSymbols symbols) { this.symbols = symbols; }

    private static Matcher parts(String pattern) {
        Matcher parts = Pattern.compile("((?:'[^']*'|[^#0,.])*)([#0,]*)\\.?(0*)(#*)(?:E(0+))?(.*)").matcher(pattern);
        parts.matches();
        return parts;
    }

    private static String literal(String affix) {
        return affix.replaceAll("(?<!')\u00a4", "\\$").replaceAll("'('?)", "$1");
    }

    public void applyPattern(String pattern) {
        String[] sides = pattern.split(";");
        Matcher parts = parts(sides[0]), negative = parts(sides[sides.length - 1]);
        String whole = parts.group(2);
        prefix = literal(parts.group(1));
        suffix = literal(parts.group(6));
        negativePrefix = sides.length > 1 ? literal(negative.group(1)) : "-" + prefix;
        negativeSuffix = literal(negative.group(6));
        minFraction = parts.group(3).length();
        maxFraction = minFraction + parts.group(4).length();
        minWhole = whole.replaceAll("[#,]", "").length();
        // A pattern without a zero gets one, next to the point.
        if (minWhole == 0 && minFraction == 0) {
            if (whole.isEmpty()) minFraction = Math.min(1, maxFraction);
            else minWhole = 1;
        }
        groupSize = whole.contains(",") ? whole.length() - 1 - whole.lastIndexOf(',') : 0;
        exponentDigits = parts.group(5) == null ? 0 : parts.group(5).length();
        multiplier = pattern.replaceAll("'[^']*'", "").contains("%") ? 100 : 1;
    }
}
