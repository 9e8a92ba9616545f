import java.util.*;
import java.util.regex.*;

public class VersionSort {
    record Version(int[] numbers, String tag) implements Comparable<Version> {
        static Version of(String s) {
            Matcher m = Pattern.compile("v?([\\d.]+)(?:-(\\w+))?").matcher(s);
            if (!m.matches()) throw new IllegalArgumentException("Bad version: \"" + s + "\"");
            return new Version(Pattern.compile(".", Pattern.LITERAL).splitAsStream(m.group(1)).mapToInt(Integer::parseInt).toArray(), m.group(2));
        }

        public int compareTo(Version o) {
            int c = Arrays.compare(numbers, o.numbers);
            return c != 0 ? c : Objects.compare(tag, o.tag, Comparator.nullsLast(String::compareTo));
        }
    }

    public static void main(String[] args) {
        String[] all = {"1.10.0", "v1.2", "1.2.0-rc1", "1.2.0", "1.2.0-beta", "0.9.12"};
        Arrays.sort(all, Comparator.comparing(Version::of));
        System.out.println(Arrays.toString(all) + " " + Arrays.binarySearch(all, "1.3", Comparator.comparing(Version::of)));
        try { Version.of("one"); } catch (Exception e) { System.out.println(e); }
    }
}
