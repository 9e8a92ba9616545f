package java.nio.charset;

import jdk.internal.misc.Errors;

public abstract class Charset implements Comparable<Charset> {
    private final String name;

    protected Charset(String name, String[] aliases) { this.name = name; }

    private static Charset find(String name) {
        switch (name.toUpperCase().replace("-", "").replace("_", "")) {
            case "UTF8": return StandardCharsets.UTF_8;
            case "USASCII": case "ASCII": return StandardCharsets.US_ASCII;
            case "ISO88591": case "LATIN1": return StandardCharsets.ISO_8859_1;
            case "UTF16": return StandardCharsets.UTF_16;
            case "UTF16BE": return StandardCharsets.UTF_16BE;
            case "UTF16LE": return StandardCharsets.UTF_16LE;
            default: return null;
        }
    }

    public static Charset forName(String name) {
        if (!isSupported(name)) throw Errors.argument(name);
        return find(name);
    }

    public static boolean isSupported(String name) { return find(name) != null; }
    public static Charset defaultCharset() { return StandardCharsets.UTF_8; }
    public final String name() { return name; }
    public String displayName() { return name; }
    public final String toString() { return name; }
    public final int compareTo(Charset other) { return name.compareToIgnoreCase(other.name); }
}
