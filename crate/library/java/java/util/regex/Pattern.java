package java.util.regex;

import java.io.Serializable;
import java.util.*;
import java.util.function.Predicate;
import java.util.stream.Stream;

public final class Pattern implements Serializable {
    public static final int UNIX_LINES = 1, CASE_INSENSITIVE = 2, COMMENTS = 4, MULTILINE = 8, LITERAL = 16,
            DOTALL = 32;
    public static final int UNICODE_CASE = 64, UNICODE_CHARACTER_CLASS = 256;

    /** The patterns compiled last. String's methods compile theirs at every call. */
    private static Pattern[] recent;

    private final String source;
    private final int flags;
    final Node root;
    final int groupCount;
    final Map<String, Integer> names;

    private Pattern(String source, int flags) {
        this.source = source;
        this.flags = flags;
        Parser parser = new Parser((flags & LITERAL) != 0 ? quote(source) : source, flags);
        root = parser.parse().link((m, at) -> m.accept(at));
        groupCount = parser.groupCount;
        names = parser.names;
    }

    public static Pattern compile(String regex, int flags) { return new Pattern(regex, flags); }

    public static Pattern compile(String regex) {
        if (recent == null) recent = new Pattern[16];
        int slot = regex.hashCode() & recent.length - 1;
        Pattern known = recent[slot];
        return known != null && known.source.equals(regex) ? known : (recent[slot] = new Pattern(regex, 0));
    }

    public static boolean matches(String regex, CharSequence input) { return compile(regex).matcher(input).matches(); }
    public static String quote(String text) { return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"; }
    public Matcher matcher(CharSequence input) { return new Matcher(this, input); }
    public String pattern() { return source; }
    public String toString() { return source; }
    public int flags() { return flags; }
    public Map<String, Integer> namedGroups() { return Map.copyOf(names == null ? Map.of() : names); }
    public Predicate<String> asPredicate() { return text -> matcher(text).find(); }
    public Predicate<String> asMatchPredicate() { return text -> matcher(text).matches(); }
    public String[] split(CharSequence input) { return split(input, 0); }
    public Stream<String> splitAsStream(CharSequence input) { return Arrays.stream(split(input)); }

    public String[] split(CharSequence input, int limit) {
        String text = input.toString();
        ArrayList<String> parts = new ArrayList<>();
        int start = 0;
        for (Matcher m = matcher(text); parts.size() != limit - 1 && m.find(); start = m.end()) {
            if (m.end() > 0) parts.add(text.substring(start, m.start()));
        }
        parts.add(text.substring(start));
        while (limit == 0 && start > 0 && !parts.isEmpty() && parts.getLast().isEmpty()) parts.removeLast();
        return parts.toArray(new String[parts.size()]);
    }
}
