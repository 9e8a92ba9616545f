import java.math.*;
import java.text.*;
import java.util.*;

/** Formatter and DecimalFormat over a grid of specifiers and values. */
public class LibraryFormats {
    static String format(String format, Object... args) {
        try {
            return String.format(format, args);
        } catch (IllegalArgumentException e) {
            return e.toString();
        }
    }

    static void grid(String specifiers, Object... values) {
        for (String specifier : specifiers.split(";")) {
            StringJoiner row = new StringJoiner("|", specifier + " ", "");
            for (Object value : values) row.add(format(specifier, value));
            System.out.println(row);
        }
    }

    public static void main(String[] args) throws ParseException {
        Object[] doubles = {0.0, -0.0, 0.5, 0.125, 2.675, -1234567.891, 9.9999, 1e-5, 0.00096, 1e20, 0.1f, 1 / 0.0, 0 / 0.0, new BigDecimal("1234.5650")};
        grid("%f;%.0f;%.2f;%10.3f;%-9.1f;%,.2f;%+.1f;%012.3f;%(,.1f;% .2f;%e;%.2E;%.0e;%g;%.3g;%.20f;%s;%,015.2f", doubles);
        grid("%d;%5d;%-5d;%05d;%,d;%+d;%(d;%x;%#010X;%o;%,012d", 0, -42, 1234567, Long.MIN_VALUE, (byte) -1, (short) 300, new BigInteger("-123456789012345678901"));
        grid("%s;%S;%8s;%-8s;%.2s;%b;%h;%c;%d;%f;%5.1b", "text", null, 'c', 65, true, 2.5);
        for (String format : new String[] {"%", "%q", "%5", "%-d", "%.2d", "%05s", "%s %s %s", "%2$s %1$s %<s", "100%%%n", "%--5d", "% +d", "%,x", "50% done", "%.f", "%lf"}) {
            System.out.println(format(format, 1, 2));
        }
        for (String format : new String[] {"total %d%", "%d then %d then %q", "%d then %d", "%d and %<f"}) {
            try {
                System.out.printf(format, 5);
            } catch (IllegalFormatException e) {
                System.out.println(" [" + e + "]");
            }
        }
        grid("%tF;%tT;%tr;%10tB;%Ta;%tj;%tL;%tp;%tq", java.time.LocalDateTime.parse("2024-03-05T14:07:09.25"), "text");
        System.out.println(String.format(Locale.GERMANY, "%,.2f %,d", 12345.678, 1000000) + String.format(Locale.ROOT, " %.1f", 0.25));
        for (String pattern : "#.##|0.00|#,###.00|$#,##0.00|000|#|0.0%|0.###E0|#,##0.00;(#,##0.00)|#.0 'kg'|#,###|.##".split("\\|")) {
            DecimalFormat format = new DecimalFormat(pattern);
            for (double x : new double[] {0, 0.5, 0.125, 2.675, -1234567.891, 9.999, -0.001, 1e12}) System.out.print(format.format(x) + " ");
            System.out.println(format.format(42L));
        }
        System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(-1234.5) + NumberFormat.getPercentInstance().format(0.256)
                + " " + NumberFormat.getInstance().parse("1,234.5") + " " + NumberFormat.getInstance(Locale.GERMANY).format(1234.5678));
    }
}
