package java.util.regex;

import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.internal.misc.Errors;

public final class Matcher implements MatchResult {
    /** Each group has a start, an end, and the start of an attempt that is under way. */
    static final int SLOTS = 3;

    private Pattern pattern;
    String text;
    char[] chars;
    int[] marks;
    /** The region. */
    int from, to;
    /** Where the last match, an atomic group and the innermost look-behind end. */
    int previousEnd, reached, behindEnd;
    Loop.Round round;
    private int searchFrom, appended;
    private boolean whole;

    Matcher(Pattern pattern, CharSequence input) { usePattern(pattern).reset(input); }

    public Matcher usePattern(Pattern pattern) {
        this.pattern = pattern;
        marks = new int[SLOTS * (pattern.groupCount + 1)];
        marks[0] = -1;
        return this;
    }

    public Matcher reset(CharSequence input) {
        text = input.toString();
        chars = text.toCharArray();
        return reset();
    }

    public Matcher region(int start, int end) {
        Objects.checkFromToIndex(start, end, chars.length);
        searchFrom = previousEnd = from = start;
        to = end;
        appended = 0;
        marks[0] = -1;
        return this;
    }

    public Matcher reset() { return region(0, chars.length); }
    public Pattern pattern() { return pattern; }
    public int regionStart() { return from; }
    public int regionEnd() { return to; }
    public int groupCount() { return pattern.groupCount; }
    public boolean hasMatch() { return marks[0] >= 0; }
    public boolean matches() { return search(from, from, true); }
    public boolean lookingAt() { return search(from, from, false); }
    public boolean find() { return search(searchFrom, to, false); }
    public boolean find(int start) { return reset().search(Objects.checkIndex(start, to + 1), to, false); }
    public int start(int group) { return marks[slot(group)]; }
    public int end(int group) { return marks[slot(group) + 1]; }
    public String group(int group) { return start(group) < 0 ? null : text.substring(start(group), end(group)); }
    //# each Type:part in int:start int:end String:group
    public $Type$ $part$(String name) { return $part$(numberOf(name, "<>")); }
    //# end

    boolean accept(int end) {
        marks[1] = end;
        return !whole || end == to;
    }

    boolean endsAt(Node node, int end, int reach) {
        int outer = behindEnd, start = end;
        behindEnd = end;
        while (start >= from && end - start <= reach && !node.match(this, start)) start--;
        behindEnd = outer;
        return start >= from && end - start <= reach;
    }

    private boolean search(int first, int last, boolean whole) {
        this.whole = whole;
        round = null;
        for (int i = 0; i < marks.length; i++) marks[i] = -1;
        Node root = pattern.root;
        for (int at = first; at <= last; at++) {
            if (root.match(this, at)) {
                marks[0] = at;
                previousEnd = marks[1];
                searchFrom = previousEnd == at ? at + 1 : previousEnd;
                return true;
            }
        }
        return false;
    }

    private int slot(int group) {
        if (marks[0] < 0) throw new IllegalStateException("No match found");
        if (group < 0 || group > pattern.groupCount) throw new IndexOutOfBoundsException("No group " + group);
        return SLOTS * group;
    }

    private int numberOf(String name, String brackets) {
        if (pattern.names != null && pattern.names.containsKey(name)) return pattern.names.get(name);
        throw Errors.argument("No group with name " + brackets.charAt(0) + name + brackets.charAt(1));
    }

    public MatchResult toMatchResult() {
        Matcher copy = new Matcher(pattern, "");
        copy.text = text;
        copy.marks = marks.clone();
        return copy;
    }

    public Stream<MatchResult> results() {
        return Stream.generate(() -> find() ? toMatchResult() : null).takeWhile(Objects::nonNull);
    }

    public static String quoteReplacement(String text) { return text.replace("\\", "\\\\").replace("$", "\\$"); }
    //# each Which:loop in All:while First:if

    public String replace$Which$(String replacement) { return replace$Which$(match -> replacement); }

    public String replace$Which$(Function<MatchResult, String> replacer) {
        StringBuilder out = new StringBuilder();
        reset();
        $loop$ (find()) appendReplacement(out, replacer.apply(this));
        return appendTail(out).toString();
    }
    //# end
    //# each Builder in StringBuilder StringBuffer

    public $Builder$ appendTail($Builder$ out) { return out.append(chars, appended, chars.length - appended); }

    public Matcher appendReplacement($Builder$ out, String replacement) {
        out.append(chars, appended, start() - appended).append(expand(replacement));
        appended = end();
        return this;
    }
    //# end

    private String expand(String template) {
        if (template.indexOf('$') < 0 && template.indexOf('\\') < 0) return template;
        StringBuilder out = new StringBuilder();
        for (int i = 0, length = template.length(); i < length; ) {
            char c = template.charAt(i++);
            if (i == length && c == '\\') throw Errors.argument("character to be escaped is missing");
            if (i == length && c == '$') throw Errors.argument("Illegal group reference: group index is missing");
            if (c != '$') {
                out.append(c == '\\' ? template.charAt(i++) : c);
                continue;
            }
            int group = Character.digit(template.charAt(i++), 10);
            if (template.charAt(i - 1) == '{' && template.indexOf('}', i) > 0) {
                group = numberOf(template.substring(i, (i = template.indexOf('}', i) + 1) - 1), "{}");
            } else if (group < 0) {
                throw Errors.argument("Illegal group reference");
            } else if (i < length && Character.isDigit(c = template.charAt(i))
                    && 10 * group + c - '0' <= groupCount()) {
                group = 10 * group + template.charAt(i++) - '0';
            }
            out.append(Objects.toString(group(group), ""));
        }
        return out.toString();
    }
}
