package java.util.regex;

import java.util.*;
import java.util.function.IntPredicate;

/** Reads a regular expression into parts. */
final class Parser {
    /** Letter {@code i} names bit {@code i} of the flags. */
    private static final String FLAG_LETTERS = "dixm-su-U";
    private static final String LINE_ENDS = "\n\r\u0085\u2028\u2029";

    private final String source;
    private int at, flags;
    /** Inside {@code \Q} and {@code \E}. */
    private boolean quoting;
    int groupCount;
    Map<String, Integer> names;

    Parser(String source, int flags) {
        this.source = source;
        this.flags = flags;
    }

    Part parse() {
        Part whole = alternatives();
        if (at < source.length()) throw error("Unmatched closing ')'", at - 1);
        return whole;
    }

    private RuntimeException error(String description, int index) {
        return new PatternSyntaxException(description, source, index);
    }

    private boolean has(int flag) { return (flags & flag) != 0; }

    private boolean eatRaw(String text) {
        boolean found = source.startsWith(text, at);
        if (found) at += text.length();
        return found;
    }

    /** The next character with a meaning, 0 if it is quoted, or -1 at the end. */
    private int peek() {
        while (at < source.length()) {
            char c = source.charAt(at);
            if (c == '\\' && eatRaw(quoting ? "\\E" : "\\Q")) quoting = !quoting;
            else if (quoting) return 0;
            else if (!has(Pattern.COMMENTS) || c != '#' && !Character.isWhitespace(c)) return c;
            else at = c == '#' ? (source + "\n").indexOf('\n', at) : at + 1;
        }
        return -1;
    }

    private boolean eat(char c) { return peek() == c && ++at > 0; }

    private int take() {
        int c = source.codePointAt(at);
        at += Character.charCount(c);
        return c;
    }

    private String upTo(char end) {
        int stop = source.indexOf(end, at);
        if (stop < 0) throw error("Missing '" + end + "'", source.length());
        return source.substring(at, (at = stop + 1) - 1);
    }

    private Part alternatives() {
        Part first = sequence();
        if (!eat('|')) return first;
        Part rest = alternatives();
        return next -> {
            Node a = first.link(next), b = rest.link(next);
            return (m, at) -> a.match(m, at) || b.match(m, at);
        };
    }

    private Part sequence() {
        int c = peek();
        if (c < 0 || c == '|' || c == ')') return next -> next;
        Part first = quantified(atom(c));
        if ((c = peek()) < 0 || c == '|' || c == ')') return first;
        Part rest = sequence();
        return next -> first.link(rest.link(next));
    }

    private int number(int fallback) {
        int start = at;
        while (peek() >= '0' && peek() <= '9') at++;
        return at == start ? fallback : Integer.parseInt(source.substring(start, at));
    }

    private Part quantified(Part part) {
        int c = peek();
        if (c != '*' && c != '+' && c != '?' && c != '{') return part;
        at++;
        int min = c == '{' ? number(-1) : c == '+' ? 1 : 0;
        if (min < 0) throw error("Illegal repetition", at);
        int max = c == '?' ? 1 : c != '{' ? Integer.MAX_VALUE : eat(',') ? number(Integer.MAX_VALUE) : min;
        if (c == '{' && !eat('}')) throw error("Unclosed counted closure", at);
        if (max < min) throw error("Illegal repetition range", at - 1);
        boolean lazy = eat('?');
        Part loop = next -> part instanceof OneOf ? ((OneOf) part).repeat(min, max, lazy, next)
                : new Loop(part, min, max, lazy, next);
        return !lazy && eat('+') ? atomic(loop) : loop;
    }

    private static Part atomic(Part part) {
        Node alone = part.link((m, at) -> (m.reached = at) >= 0);
        return next -> (m, at) -> alone.match(m, at) && next.match(m, m.reached);
    }

    /** Consumes nothing, and goes on if the test holds. */
    private static Part where(Node test) { return next -> (m, at) -> test.match(m, at) && next.match(m, at); }

    private Part atom(int c) {
        if (c == '*' || c == '+' || c == '?') throw error("Dangling meta character '" + (char) c + "'", at);
        if (c == '{') return next -> next;
        int taken = take();
        boolean multiline = has(Pattern.MULTILINE), all = has(Pattern.DOTALL);
        switch (c) {
            case '(': return group();
            case '[': return new OneOf(bracket());
            case '.': return new OneOf(x -> all || x > '\r' && x < 0x85 || LINE_ENDS.indexOf(x) < 0);
            case '^': return where((m, at) -> multiline ? at < m.to && (at == m.from || endsLine(m, at - 1) == 1)
                    : at == m.from);
            case '$': return lineEnd(multiline);
            case '\\': return escape();
            default: return new OneOf(range(taken, taken));
        }
    }

    /** The length of the line break that starts here, or 0. */
    private static int endsLine(Matcher m, int at) {
        return m.text.startsWith("\r\n", at) ? 2 : LINE_ENDS.indexOf(m.chars[at]) >= 0 ? 1 : 0;
    }

    private static Part lineEnd(boolean multiline) {
        return where((m, at) -> at == m.to || !m.text.startsWith("\r\n", at - 1)
                && (multiline ? endsLine(m, at) > 0 : at + endsLine(m, at) == m.to));
    }

    private Part group() {
        int outerFlags = flags, start = at;
        Part part;
        if (!eatRaw("?")) {
            part = capture();
        } else if (eatRaw("=") || eatRaw("!")) {
            boolean wanted = source.charAt(at - 1) == '=';
            Node ahead = alternatives().link((m, at) -> true);
            part = where((m, at) -> ahead.match(m, at) == wanted);
        } else if (eatRaw("<=") || eatRaw("<!")) {
            boolean wanted = source.charAt(at - 1) == '=';
            Node behind = alternatives().link((m, at) -> at == m.behindEnd);
            String text = source.substring(start, at);
            int reach = text.chars().anyMatch(c -> c == '*' || c == '+' || c == '{') ? Integer.MAX_VALUE
                    : 2 * text.length();
            part = where((m, at) -> m.endsAt(behind, at, reach) == wanted);
        } else if (eatRaw(">")) {
            part = atomic(alternatives());
        } else if (eatRaw("<")) {
            if (names == null) names = new HashMap<>();
            String name = upTo('>');
            if (names.put(name, groupCount + 1) != null) {
                throw error("Named capturing group <" + name + "> is already defined", at - 1);
            }
            part = capture();
        } else {
            boolean on = true;
            for (int bit; (bit = FLAG_LETTERS.indexOf(peek())) >= 0; at++) {
                if (peek() == '-') on = false;
                else flags = on ? flags | 1 << bit : flags & ~(1 << bit);
            }
            if (eat(')')) return next -> next;
            if (!eat(':')) throw error("Unknown inline modifier", at);
            part = alternatives();
        }
        if (!eat(')')) throw error("Unclosed group", source.length());
        flags = outerFlags;
        return part;
    }

    private Part capture() {
        int slot = Matcher.SLOTS * ++groupCount;
        Part inner = alternatives();
        return next -> {
            Node body = inner.link((m, at) -> {
                int[] marks = m.marks;
                int start = marks[slot], end = marks[slot + 1];
                marks[slot] = marks[slot + 2];
                marks[slot + 1] = at;
                if (next.match(m, at)) return true;
                marks[slot] = start;
                marks[slot + 1] = end;
                return false;
            });
            return (m, at) -> {
                int opened = m.marks[slot + 2];
                m.marks[slot + 2] = at;
                if (body.match(m, at)) return true;
                m.marks[slot + 2] = opened;
                return false;
            };
        };
    }

    private Part escape() {
        if (at == source.length()) throw error("Unescaped trailing backslash", at);
        IntPredicate set = namedSet();
        if (set != null) return new OneOf(set);
        char c = source.charAt(at++);
        if (c >= '1' && c <= '9') return reference(c - '0');
        switch (c) {
            case 'b':
            case 'B':
                IntPredicate word = word();
                return where((m, at) -> (at > m.from && word.test(m.chars[at - 1])) != (
                        at < m.to && word.test(m.chars[at])) == (c == 'b'));
            case 'A': return where((m, at) -> at == m.from);
            case 'z': return where((m, at) -> at == m.to);
            case 'G': return where((m, at) -> at == m.previousEnd);
            case 'Z': return lineEnd(false);
            case 'R': return new Parser("\r\n|\\v", 0).parse();
            case 'k':
                String name = eatRaw("<") ? upTo('>') : "";
                if (names != null && names.containsKey(name)) return reference(names.get(name));
                throw error("named capturing group <" + name + "> does not exist", at - 1);
            default:
                at--;
                int literal = escapedCharacter();
                return new OneOf(range(literal, literal));
        }
    }

    private Part reference(int group) {
        boolean anyCase = has(Pattern.CASE_INSENSITIVE);
        return next -> (m, at) -> {
            int slot = Matcher.SLOTS * group;
            if (slot >= m.marks.length || m.marks[slot] < 0) return false;
            int length = m.marks[slot + 1] - m.marks[slot];
            return m.text.regionMatches(anyCase, at, m.text, m.marks[slot], length) && next.match(m, at + length);
        };
    }

    private int escapedCharacter() {
        int c = take(), control = "tnrfae".indexOf(c);
        if (control >= 0) return "\t\n\r\f\7\33".charAt(control);
        if (c == 'c') return take() ^ 64;
        if (c == 'x' && eatRaw("{")) return Integer.parseInt(upTo('}'), 16);
        if (c == 'x' || c == 'u') return Integer.parseInt(source.substring(at, at += c == 'x' ? 2 : 4), 16);
        if (c == '0') {
            for (c = 0; c < 32 && peek() >= '0' && peek() < '8'; ) c = 8 * c + take() - '0';
        } else if (c < 128 && Character.isLetter(c)) {
            throw error("Illegal/unsupported escape sequence", at - 1);
        }
        return c;
    }

    private IntPredicate range(int low, int high) {
        IntPredicate plain = c -> c >= low && c <= high;
        if (!has(Pattern.CASE_INSENSITIVE)) return plain;
        int limit = has(Pattern.UNICODE_CASE | Pattern.UNICODE_CHARACTER_CLASS) ? Integer.MAX_VALUE : 128;
        return c -> plain.test(c)
                || c < limit && (plain.test(Character.toLowerCase(c)) || plain.test(Character.toUpperCase(c)));
    }

    /** The set whose ranges are the pairs of characters. */
    private static IntPredicate ranges(String pairs) {
        char[] ends = pairs.toCharArray();
        return c -> {
            for (int i = 0; i < ends.length; i += 2) {
                if (c >= ends[i] && c <= ends[i + 1]) return true;
            }
            return false;
        };
    }

    private IntPredicate word() {
        return has(Pattern.UNICODE_CHARACTER_CLASS) ? c -> c == '_' || Character.isLetterOrDigit(c)
                : ranges("azAZ09__");
    }

    /** Reads what follows a backslash, if that names a set. */
    private IntPredicate namedSet() {
        char c = source.charAt(at);
        if (c < 'A' || "dswhvp".indexOf(c | ' ') < 0) return null;
        at++;
        IntPredicate set;
        switch (c | ' ') {
            case 'd': set = ranges("09"); break;
            case 's': set = ranges("  \t\r"); break;
            case 'w': set = word(); break;
            case 'h': set = x -> x == '\t' || Character.isSpaceChar(x) && x >> 1 != 0x2028 >> 1; break;
            case 'v': set = ranges("\n\r\u0085\u0085\u2028\u2029"); break;
            default: set = property(eatRaw("{") ? upTo('}') : Character.toString(take()));
        }
        return c < 'a' ? set.negate() : set;
    }

    private IntPredicate property(String name) {
        if (name.equals("Digit")) return ranges("09");
        switch (name.startsWith("Is") ? name.substring(2) : name) {
            case "Lower": return ranges("az");
            case "Upper": return ranges("AZ");
            case "ASCII": return ranges("\0\177");
            case "Alpha": return ranges("azAZ");
            case "Alnum": return ranges("azAZ09");
            case "Punct": return ranges("!/:@[`{~");
            case "Graph": return ranges("!~");
            case "Print": return ranges(" ~");
            case "Blank": return ranges("\t\t  ");
            case "Cntrl": return ranges("\0\37\177\177");
            case "XDigit": return ranges("09afAF");
            case "Space": return ranges("\t\r  ");
            case "L": case "Letter": case "Alphabetic": case "javaLetter": return Character::isLetter;
            case "Lu": case "Uppercase": case "javaUpperCase": return Character::isUpperCase;
            case "Ll": case "Lowercase": case "javaLowerCase": return Character::isLowerCase;
            case "N": case "Nd": case "Digit": case "javaDigit": return Character::isDigit;
            case "Z": return Character::isSpaceChar;
            case "javaWhitespace": case "White_Space": return Character::isWhitespace;
            case "M": case "InCombiningDiacriticalMarks": return ranges("\u0300\u036f");
            case "P": case "Punctuation": return ranges(
                    "!#%*,/:;?@[]__{{}}\u00a1\u00a1\u00ab\u00ab\u00bb\u00bb\u00bf\u00bf\u2010\u2027\u3001\u3003");
            default: throw error("Unknown character property name {" + name + "}", at - 1);
        }
    }

    private IntPredicate bracket() {
        boolean negated = eatRaw("^");
        IntPredicate set = union();
        while (eatRaw("&&")) set = set.and(union());
        at++;
        return negated ? set.negate() : set;
    }

    private IntPredicate union() {
        IntPredicate set = member();
        while (peek() != ']' && (quoting || !source.startsWith("&&", at))) set = set.or(member());
        return set;
    }

    private IntPredicate member() {
        if (peek() < 0 || at == source.length() - 1) throw error("Unclosed character class", source.length() - 1);
        if (eat('[')) return bracket();
        boolean escaped = eat('\\');
        IntPredicate named = escaped ? namedSet() : null;
        if (named != null) return named;
        int low = escaped ? escapedCharacter() : take(), high = low;
        if (!source.startsWith("-]", at) && !source.startsWith("-[", at) && at + 1 < source.length() && eat('-')) {
            high = eat('\\') ? escapedCharacter() : take();
            if (high < low) throw error("Illegal character range", at - 1);
        }
        return range(low, high);
    }
}
