package java.io;

/** The default syntax: numbers, words, quoted text and single characters. A slash starts a comment. */
public class StreamTokenizer {
    public static final int TT_EOF = -1, TT_EOL = '\n', TT_NUMBER = -2, TT_WORD = -3;

    private final Reader in;
    private int next = ' ';
    private boolean pushedBack;
    public int ttype;
    public String sval;
    public double nval;

    public StreamTokenizer(Reader in) { this.in = in; }

    public void pushBack() { pushedBack = true; }
    private boolean atLetter() { return next >= 160 || next < 128 && Character.isLetter(next); }
    private boolean atDigit() { return next >= '0' && next <= '9' || next == '.'; }

    private char advance() throws IOException {
        int c = next;
        next = in.read();
        return (char) c;
    }

    public int nextToken() throws IOException {
        if (pushedBack) {
            pushedBack = false;
            return ttype;
        }
        sval = null;
        for (boolean comment = false; next >= 0 && ((comment |= next == '/') || next <= ' '); ) {
            if (advance() == '\n') comment = false;
        }
        if (next < 0) return ttype = TT_EOF;
        StringBuilder text = new StringBuilder();
        if (atLetter()) {
            while (atLetter() || atDigit() || next == '-') text.append(advance());
            sval = text.toString();
            return ttype = TT_WORD;
        }
        if (!atDigit()) {
            ttype = advance();
            if (ttype == '"' || ttype == '\'') {
                while (next != ttype && next != '\n' && next >= 0) text.append(advance());
                if (next == ttype) advance();
                sval = text.toString();
            }
            if (ttype != '-' || !atDigit()) return ttype;
            text.append('-');
        }
        text.append('0');
        while (atDigit() && (next != '.' || text.indexOf(".") < 0)) text.append(advance());
        nval = Double.parseDouble(text.toString());
        return ttype = TT_NUMBER;
    }
}
