import java.util.*;
import java.util.regex.*;

/** Every pattern against every text, then Scanner and StringTokenizer. */
public class LibraryPatterns {
    public static void main(String[] args) {
        String[] texts = {"", "aaa ab abab", "Hello, World! 42 x_1", "a@b.com, c.d@e.org", "l1\nl2\r\n\nEnd\n", "camelCaseWord 3.14 -7", "né ü 😀"};
        String[] patterns = {"", "a*", "a+?", "(ab)+", "(a|ab)(c|bab)?", "\\b\\w+\\b", "\\W+", "[^a-z\\s]", "(?i)hello|END", "(\\w+)@(\\w+)\\.(com|org)",
            "^.*$", "(?m)^.*$", "(?s)l.*d", "(?<=[a-z])(?=[A-Z])", "(?<![\\d.])-?\\d+(?!\\.)", "(.)\\1", "\\p{Punct}", "\\p{L}+", "[a-z&&[^aeiou]]{2,3}",
            "(a*)*", "(?:a{2}){1,}+", "(?>a+)b", "\\Q.\\E\\w", "\\R", "(?x) \\d + # digits", "(?<x>a)(b)?\\k<x>", "[\\w.-]+@", ".$", "\\s*,\\s*", "[]a]", "[+\\-*/]",
            "(", "[a", "*a", "a{2", "a)", "\\y", "[z-a]", "\\", "{"};
        for (String regex : patterns) {
            try {
                Pattern pattern = Pattern.compile(regex);
                System.out.println(regex);
                for (String text : texts) {
                    StringBuilder row = new StringBuilder("  " + text.matches(regex) + " " + pattern.split(text).length + " " + pattern.split(text, -1).length);
                    for (Matcher m = pattern.matcher(text); m.find(); ) {
                        row.append(" ").append(m.start()).append("-").append(m.end());
                        for (int group = 1; group <= m.groupCount(); group++) row.append(":").append(m.group(group));
                    }
                    System.out.println(row);
                }
            } catch (PatternSyntaxException e) {
                System.out.println(e.getMessage());
            }
        }
        System.out.println("2024-03-15".replaceAll("(?<y>\\d+)-(\\d+)-(\\d+)", "$3/$2/${y} \\$") + Arrays.toString("a,b,,c,,".split(",", 3)));
        Scanner scanner = new Scanner("12 1,234 3.5 true word\nrest of line\n99999999999\n");
        System.out.println(scanner.nextInt() + scanner.nextInt() + " " + scanner.hasNextInt() + scanner.nextDouble() + scanner.nextBoolean());
        for (int i = 0; i < 4; i++) {
            try {
                scanner.nextInt();
            } catch (NoSuchElementException e) {
                System.out.println(e + " [" + (scanner.hasNextLine() ? scanner.nextLine() : "") + "]");
            }
        }
        System.out.println(new Scanner("a, b,,c ,d,").useDelimiter("\\s*,\\s*").tokens().toList() + "" + new Scanner("xyz").useDelimiter("").tokens().toList());
        System.out.println(new Scanner("1.234,5").useLocale(Locale.GERMANY).nextDouble());
        StringTokenizer tokens = new StringTokenizer("1+ 22*(3)", "+*() ", true);
        System.out.println(tokens.countTokens() + " " + Collections.list(tokens));
    }
}
