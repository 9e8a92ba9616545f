package java.util;

import java.io.ByteArrayOutputStream;

public final class Base64 {
    private static final String COMMON = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

    private Base64() {}

    public static Encoder getEncoder() { return new Encoder(COMMON + "+/", true); }
    public static Encoder getUrlEncoder() { return new Encoder(COMMON + "-_", true); }
    public static Decoder getDecoder() { return new Decoder(COMMON + "+/"); }
    public static Decoder getUrlDecoder() { return new Decoder(COMMON + "-_"); }

    public static class Encoder {
        private final String alphabet;
        private final boolean pads;

        private Encoder(String alphabet, boolean pads) {
            this.alphabet = alphabet;
            this.pads = pads;
        }

        public Encoder withoutPadding() { return new Encoder(alphabet, false); }
        public byte[] encode(byte[] bytes) { return encodeToString(bytes).getBytes(); }

        public String encodeToString(byte[] bytes) {
            StringBuilder text = new StringBuilder();
            for (int bit = 0; bit / 8 < bytes.length; bit += 6) {
                int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < bytes.length ? bytes[bit / 8 + 1] & 0xff : 0);
                text.append(alphabet.charAt(pair >> 10 - bit % 8 & 63));
            }
            return text.repeat('=', pads ? -text.length() & 3 : 0).toString();
        }
    }

    public static class Decoder {
        private final String alphabet;

        private Decoder(String alphabet) { this.alphabet = alphabet; }

        public byte[] decode(byte[] text) { return decode(new String(text)); }

        public byte[] decode(String text) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int i = 0, bits = 0; i < text.length() && text.charAt(i) != '='; i++) {
                int digit = alphabet.indexOf(text.charAt(i));
                if (digit < 0) {
                    throw new IllegalArgumentException(
                            "Illegal base64 character " + Integer.toHexString(text.charAt(i)));
                }
                bits = bits << 6 | digit;
                if (i % 4 != 0) bytes.write(bits >> 6 - i % 4 * 2);
            }
            return bytes.toByteArray();
        }
    }
}
