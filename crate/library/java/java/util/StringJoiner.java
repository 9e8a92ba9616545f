package java.util;

public final class StringJoiner {
    private final String delimiter, prefix, suffix;
    private String emptyValue;
    /** Null until the first element. */
    private StringBuilder body;

    public StringJoiner(CharSequence delimiter) { this(delimiter, "", ""); }

    public StringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        this.delimiter = delimiter.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner merge(StringJoiner other) { return other.body == null ? this : add(other.body.toString()); }
    public int length() { return toString().length(); }

    public String toString() {
        return body != null ? prefix + body + suffix : emptyValue != null ? emptyValue : prefix + suffix;
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        emptyValue = text.toString();
        return this;
    }

    public StringJoiner add(CharSequence element) {
        if (body == null) body = new StringBuilder();
        else body.append(delimiter);
        body.append(element);
        return this;
    }
}
