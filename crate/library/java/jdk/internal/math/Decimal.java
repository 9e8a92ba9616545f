package jdk.internal.math;

import java.util.Locale;

/** The decimal digits of a magnitude, for formatting. Its value is 0.digits times ten to the {@code point}. */
public final class Decimal {
    private final char[] digits;
    private int count;
    public int point;

    /** Reads digits with an optional point and exponent. A sign is passed over. */
    public Decimal(String text) {
        char[] chars = digits = text.toCharArray();
        boolean whole = true;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            if (c == 'E') {
                point += Integer.parseInt(text.substring(i + 1));
                break;
            }
            if (c == '.') {
                whole = false;
            } else if (c > '0' || c == '0' && count > 0) {
                chars[count++] = c;
                if (whole) point++;
            } else if (c == '0' && !whole) {
                point--;
            }
        }
        if (count == 0) point = 1;
    }

    /** Keeps that many significant digits, rounding half up. */
    public void round(int keep) {
        if (keep >= count) return;
        boolean up = keep >= 0 && digits[keep] >= '5';
        count = keep < 0 ? 0 : keep;
        if (!up) return;
        while (count > 0 && digits[count - 1] == '9') count--;
        if (count > 0) {
            digits[count - 1]++;
        } else {
            digits[count++] = '1';
            point++;
        }
    }

    /** The first {@code whole} digits, or a zero, then a point and {@code fraction} more. */
    public String spell(int whole, int fraction) {
        int first = whole > 0 ? 0 : whole - 1, at = 0;
        char[] chars = new char[whole - first + (fraction > 0 ? fraction + 1 : 0)];
        for (int i = first; i < whole + fraction; i++) {
            if (i == whole) chars[at++] = '.';
            chars[at++] = i >= 0 && i < count ? digits[i] : '0';
        }
        return new String(chars);
    }

    /** Puts a comma between the groups of the digits that the text starts with. */
    public static String group(String text, int size) {
        int end = 0;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') end++;
        StringBuilder grouped = new StringBuilder(text);
        while ((end -= size) > 0) grouped.insert(end, ',');
        return grouped.toString();
    }

    /** Changes the point and the commas of a number to those of the locale. */
    public static String localize(String text, Locale locale) {
        String language = " " + locale.getLanguage() + " ";
        char group = " de it es pt nl tr id da el ro vi ".contains(language) ? '.'
                : " ru pl cs sv fi nb uk hu sk bg ".contains(language) ? '\u00a0'
                : language.equals(" fr ") ? '\u202f' : ',';
        return group == ',' ? text : text.replace(',', '\0').replace('.', ',').replace('\0', group);
    }
}
