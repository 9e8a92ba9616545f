package java.util;

public final class HexFormat {
    private final String delimiter;
    private final boolean upper;

    private HexFormat(String delimiter, boolean upper) {
        this.delimiter = delimiter;
        this.upper = upper;
    }

    public static HexFormat of() { return ofDelimiter(""); }
    public static HexFormat ofDelimiter(String delimiter) { return new HexFormat(delimiter, false); }
    public HexFormat withUpperCase() { return new HexFormat(delimiter, true); }
    //# each byte short int long
    public String toHexDigits($t$ value) { return String.format("%0" + 2 * $Box$.BYTES + (upper ? "X" : "x"), value); }
    //# end

    public String formatHex(byte[] bytes) {
        StringJoiner text = new StringJoiner(delimiter);
        for (byte b : bytes) text.add(toHexDigits(b));
        return text.toString();
    }

    public byte[] parseHex(CharSequence text) {
        String digits = text.toString().replace(delimiter, "");
        if (digits.length() % 2 != 0) throw new IllegalArgumentException("string length not even: " + digits.length());
        byte[] bytes = new byte[digits.length() / 2];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) Integer.parseInt(digits, 2 * i, 2 * i + 2, 16);
        return bytes;
    }
}
