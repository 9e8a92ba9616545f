import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

public class Tokenizer {
    enum Kind {
        SPACE("\\s+|//[^\\n]*"), NUMBER("\\d+(?:\\.\\d+)?"), STRING("\"(?:[^\"\\\\]|\\\\.)*\""), NAME("[\\p{Alpha}_]\\w*"), OP("[<>=!]=|[-+*/=;(){}<>]");
        final String regex;
        Kind(String regex) { this.regex = regex; }
    }

    record Token(Kind kind, String text, int at) {}

    public static void main(String[] args) {
        Pattern all = Pattern.compile(Stream.of(Kind.values()).map(k -> "(?<" + k + ">" + k.regex + ")").collect(Collectors.joining("|")));
        String src = "if (x1 >= 2.5) { s = \"a\\\"b\"; } // done\n#";
        Matcher m = all.matcher(src);
        List<Token> tokens = new ArrayList<>();
        int pos = 0;
        for (; m.region(pos, src.length()).lookingAt(); pos = m.end())
            for (Kind k : EnumSet.complementOf(EnumSet.of(Kind.SPACE))) if (m.group(k.name()) != null) tokens.add(new Token(k, m.group(), m.start()));
        System.out.println(tokens.get(3) + " stuck at " + pos);
        System.out.println(tokens.stream().collect(Collectors.groupingBy(Token::kind, () -> new EnumMap<>(Kind.class), Collectors.mapping(Token::text, Collectors.joining(" ")))));
    }
}
