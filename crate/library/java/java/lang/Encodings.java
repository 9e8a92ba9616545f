package java.lang;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Converts between text and the bytes of the six standard charsets. */
final class Encodings {
    private static final char REPLACEMENT = '\ufffd';

    private Encodings() {}

    /** The first code point that a charset of single bytes cannot hold. */
    private static int limit(Charset charset) { return charset == StandardCharsets.US_ASCII ? 0x80 : 0x100; }

    static byte[] encode(Charset charset, String text) {
        byte[] bytes = new byte[text.length() * 3 + 2];
        int count = 0;
        if (charset.name().startsWith("UTF-16")) {
            int high = charset == StandardCharsets.UTF_16LE ? 1 : 0;
            if (charset == StandardCharsets.UTF_16 && !text.isEmpty()) text = '\ufeff' + text;
            for (char c : text.value) {
                bytes[count + high] = (byte) (c >> 8);
                bytes[count + 1 - high] = (byte) c;
                count += 2;
            }
            return Arrays.copyOf(bytes, count);
        }
        for (int i = 0; i < text.value.length; i++) {
            int c = text.value[i];
            if (c >= 0x80) c = text.codePointAt(i);
            if (c > 0xffff) i++;
            if (c < 0x80 || charset != StandardCharsets.UTF_8 || c >> 11 == 0xd800 >> 11) {
                bytes[count++] = (byte) (c < 0x80 || c < limit(charset) ? c : '?');
            } else {
                int more = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
                bytes[count++] = (byte) (0xff80 >> more | c >> 6 * more);
                while (more-- > 0) bytes[count++] = (byte) (0x80 | c >> 6 * more & 0x3f);
            }
        }
        return Arrays.copyOf(bytes, count);
    }

    static String decode(Charset charset, byte[] bytes, int at, int count) {
        int end = at + count;
        String.checkRange(at, end, bytes.length);
        if (charset.name().startsWith("UTF-16")) return decodeUtf16(charset, bytes, at, end);
        StringBuilder text = new StringBuilder(count);
        while (at < end) {
            int c = bytes[at++] & 0xff;
            if (c < 0x80 || charset != StandardCharsets.UTF_8) {
                text.append(c < 0x80 || c < limit(charset) ? (char) c : REPLACEMENT);
                continue;
            }
            int length = c < 0xc2 || c > 0xf4 ? 0 : c < 0xe0 ? 1 : c < 0xf0 ? 2 : 3, missing = length;
            c &= 0x3f >> length;
            for (; missing > 0 && at < end && (bytes[at] & 0xc0) == 0x80; missing--) c = c << 6 | bytes[at++] & 0x3f;
            boolean overlong = c < (length == 3 ? 0x10000 : length == 2 ? 0x800 : 0x80);
            boolean valid = missing == 0 && !overlong && c <= Character.MAX_CODE_POINT && c >> 11 != 0xd800 >> 11;
            text.appendCodePoint(valid ? c : REPLACEMENT);
        }
        return text.toString();
    }

    private static String decodeUtf16(Charset charset, byte[] bytes, int at, int end) {
        int high = charset == StandardCharsets.UTF_16LE ? 1 : 0;
        if (charset == StandardCharsets.UTF_16 && at + 1 < end && bytes[at] + bytes[at + 1] == -3
                && bytes[at] >> 1 == -1) {
            high = bytes[at] & 1;
            at += 2;
        }
        StringBuilder text = new StringBuilder();
        for (; at + 1 < end; at += 2) text.append((char) (bytes[at + high] << 8 | bytes[at + 1 - high] & 0xff));
        return (at < end ? text.append(REPLACEMENT) : text).toString();
    }
}
