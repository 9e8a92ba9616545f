package java.util.regex;

import java.util.function.IntPredicate;

//# file Node
/** Matches from a position to the end of the pattern, backtracking on the call stack. */
interface Node {
    boolean match(Matcher m, int at);
}
//# file Part
/** A piece of a pattern, which becomes a node once what follows it is known. */
interface Part {
    Node link(Node next);
}
//# file OneOf
/** One code point out of a set. Repeating it needs no recursion. */
final class OneOf implements Part {
    final IntPredicate set;

    OneOf(IntPredicate set) { this.set = set; }

    /** The position after the code point, or -1 if it is not in the set. */
    private int step(Matcher m, int at) {
        if (at >= m.to) return -1;
        int c = m.chars[at];
        if (c >= 0xd800) c = m.text.codePointAt(at);
        return !set.test(c) ? -1 : c > 0xffff ? at + 2 : at + 1;
    }

    public Node link(Node next) { return (m, at) -> (at = step(m, at)) >= 0 && next.match(m, at); }

    Node repeat(int min, int max, boolean lazy, Node next) {
        return (m, at) -> {
            int count = 0;
            for (int after; count < max; count++, at = after) {
                if (lazy && count >= min && next.match(m, at)) return true;
                if ((after = step(m, at)) < 0) {
                    if (lazy) return false;
                    break;
                }
            }
            for (; count >= min; count--) {
                if (next.match(m, at)) return true;
                if (lazy || count == 0) break;
                at -= m.chars[at - 1] < 0xd800 ? 1 : Character.charCount(m.text.codePointBefore(at));
            }
            return false;
        };
    }
}
//# file Loop
/** Repeats a part that may match in several ways. */
final class Loop implements Node {
    /** How far one loop has come, and the same for the loops around it. */
    static final class Round {
        Round outer;
        int count, start;
    }

    private final Node body, next;
    private final int min, max;
    private final boolean lazy;

    Loop(Part part, int min, int max, boolean lazy, Node next) {
        this.min = min;
        this.max = max;
        this.lazy = lazy;
        this.next = next;
        body = part.link((m, at) -> {
            Round round = m.round;
            m.round = round.outer;
            // A round that matched nothing ends the loop.
            if (at == round.start ? next.match(m, at) : proceed(m, at, round.count)) return true;
            m.round = round;
            return false;
        });
    }

    public boolean match(Matcher m, int at) { return proceed(m, at, 0); }

    private boolean proceed(Matcher m, int at, int count) {
        if (lazy && count >= min && next.match(m, at)) return true;
        if (count < max) {
            Round round = new Round();
            round.outer = m.round;
            round.count = count + 1;
            round.start = at;
            m.round = round;
            if (body.match(m, at)) return true;
            m.round = round.outer;
        }
        return !lazy && count >= min && next.match(m, at);
    }
}
//# file PatternSyntaxException
public class PatternSyntaxException extends IllegalArgumentException {
    private final String description, pattern;
    private final int index;

    public PatternSyntaxException(String description, String pattern, int index) {
        super(description + (index < 0 ? "" : " near index " + index) + "\n" + pattern
                + (index < 0 || index >= pattern.length() ? "" : "\n" + " ".repeat(index) + "^"));
        this.description = description;
        this.pattern = pattern;
        this.index = index;
    }

    public String getDescription() { return description; }
    public String getPattern() { return pattern; }
    public int getIndex() { return index; }
}
//# file MatchResult
public interface MatchResult {
    int groupCount();
    //# each Type:part in int:start int:end String:group
    $Type$ $part$(int group);
    $Type$ $part$(String name);
    default $Type$ $part$() { return $part$(0); }
    //# end
}
