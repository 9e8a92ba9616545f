package java.util;

public class StringTokenizer implements Enumeration<Object> {
    private final String text;
    private final boolean givesDelimiters;
    private String delimiters;
    private int at;

    public StringTokenizer(String text) { this(text, " \t\n\r\f"); }
    public StringTokenizer(String text, String delimiters) { this(text, delimiters, false); }

    public StringTokenizer(String str, String delimiters, boolean givesDelimiters) {
        text = str.toString();
        this.delimiters = delimiters;
        this.givesDelimiters = givesDelimiters;
    }

    private int skip(int index, boolean delimiter) {
        while (index < text.length() && delimiters.indexOf(text.charAt(index)) >= 0 == delimiter) index++;
        return index;
    }

    private int start() { return givesDelimiters ? at : skip(at, true); }
    public boolean hasMoreTokens() { return start() < text.length(); }
    public boolean hasMoreElements() { return hasMoreTokens(); }
    public Object nextElement() { return nextToken(); }

    public String nextToken() {
        int start = start();
        if (start >= text.length()) throw new NoSuchElementException();
        return text.substring(start, at = Math.max(start + 1, skip(start, false)));
    }

    public String nextToken(String delimiters) {
        this.delimiters = delimiters;
        return nextToken();
    }

    public int countTokens() {
        int saved = at, count = 0;
        for (; hasMoreTokens(); nextToken()) count++;
        at = saved;
        return count;
    }
}
