package java.nio.charset;

public final class StandardCharsets {
    public static final Charset UTF_8 = of("UTF-8"), US_ASCII = of("US-ASCII"), ISO_8859_1 = of("ISO-8859-1");
    public static final Charset UTF_16 = of("UTF-16"), UTF_16BE = of("UTF-16BE"), UTF_16LE = of("UTF-16LE");

    private StandardCharsets() {}

    private static Charset of(String name) { return new Charset(name, null) {}; }
}
