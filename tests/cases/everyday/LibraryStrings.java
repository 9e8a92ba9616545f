import java.io.*;
import java.nio.charset.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Strings, builders, characters, parsing and streams of bytes, with their exceptions. */
public class LibraryStrings {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        for (String s : new String[] {"", " a b ", "Straße İ ǅ", "x😀y", "  one\r\n   two\n\n", "ΟΔΟΣ"}) {
            show(() -> List.of(s.toUpperCase(), s.toLowerCase(), s.strip(), s.hashCode(), s.codePointCount(0, s.length()), s.lastIndexOf(""),
                    s.indexOf("", 99), s.replace("", "-"), s.lines().count(), s.indent(2), s.indent(-2), s.stripIndent(), s.compareToIgnoreCase("x"),
                    new StringBuilder(s).reverse(), s.split("").length, s.split(" ").length).toString().replace("\n", "\\n").replace("\r", "\\r").replace("\ud83d-\ude00", "?"));
            for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII, StandardCharsets.UTF_16)) {
                System.out.print(Arrays.hashCode(s.getBytes(charset)) + " " + new String(s.getBytes(charset), charset).hashCode() + " ");
            }
            System.out.println();
        }
        for (char c : "aZ5 \t_$é漢٣½\u00a0".toCharArray()) {
            System.out.println((int) c + " " + Character.isLetter(c) + Character.isDigit(c) + Character.isWhitespace(c) + Character.isUpperCase(c)
                    + Character.isJavaIdentifierStart(c) + (int) Character.toUpperCase(c) + " " + Character.digit(c, 16));
        }
        for (String s : new String[] {"", "-", "+7", " 7", "2147483648", "-2147483648", "0x1F", "1e3", "1.", ".5f", "1_0", "NaN", "1e400", "0x1.8p1", null}) {
            show(() -> Integer.parseInt(s));
            if (s != null) show(() -> Double.parseDouble(s) + " " + Float.parseFloat(s));
        }
        for (double x : new double[] {1e7, 1e-3, 9.999e-4, 2e23, 1.0e23, 4.9e-324, 123456789.125, -0.0, 100}) {
            System.out.println(x + " " + (float) x + " " + Double.toHexString(x) + " " + Double.hashCode(x));
        }
        show(() -> Byte.parseByte("200"));
        show(() -> Long.toUnsignedString(-1) + Long.toString(Long.MIN_VALUE, 2) + Integer.reverse(6) + Long.reverseBytes(6) + Long.numberOfLeadingZeros(6));
        show(() -> "abc".substring(4));
        show(() -> "abc".repeat(-1));
        show(() -> "a\\tb\\101\\\n\\s".translateEscapes());
        show(() -> "\\q".translateEscapes());
        show(() -> new StringBuilder("abc").delete(2, 1));
        show(() -> new StringBuilder("abc").replace(4, 5, ""));
        show(() -> new StringBuilder("abc").charAt(3));
        show(() -> new StringBuilder("abc").substring(1, 9));
        show(() -> new StringBuilder("abc").append((Object) null).append(1.5f).insert(0, true));
        show(() -> "abc".contains(null));
        show(() -> "abc".compareTo(null));
        show(() -> "abc".startsWith(null));
        show(() -> Integer.valueOf(1).compareTo(null));
        show(() -> new TreeSet<Object>(List.of(new Object())));
        show(() -> new ArrayList<>((List<String>) null));
        show(() -> new java.util.concurrent.ConcurrentHashMap<>().get(null));
        show(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.writeInt(-5);
            out.writeUTF("né");
            out.writeDouble(2.5);
            java.util.zip.CRC32 crc = new java.util.zip.CRC32();
            crc.update(bytes.toByteArray());
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
            return crc.getValue() + " " + in.readInt() + in.readUTF() + in.readDouble() + in.read();
        });
        show(() -> {
            StreamTokenizer in = new StreamTokenizer(new StringReader("12 -3.5 a-b2 - + 'x y' / gone\n.5"));
            List<String> tokens = new ArrayList<>();
            while (in.nextToken() != StreamTokenizer.TT_EOF) tokens.add(in.ttype + ":" + in.sval + ":" + in.nval);
            return tokens;
        });
        show(() -> java.text.MessageFormat.format("It''s {0}, '{1}' {1,number,#.#} {2} {3}", "x", 2.55, 12345));
    }
}
