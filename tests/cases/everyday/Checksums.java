import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;

public class Checksums {
    static int fnv1a(byte[] data) {
        int h = 0x811c9dc5;
        for (byte b : data) h = (h ^ (b & 0xFF)) * 16777619;
        return h;
    }

    public static void main(String[] args) throws Exception {
        byte[] data = "naïve café".getBytes(StandardCharsets.UTF_8);
        System.out.println(data.length + " " + Arrays.toString(data));
        System.out.println(Integer.toHexString(fnv1a(data)) + " " + Integer.toUnsignedString(fnv1a(data)));
        System.out.println(String.format("%32s", Integer.toBinaryString(fnv1a(data) >>> 7)).replace(' ', '0'));
        StringBuilder hex = new StringBuilder();
        for (byte b : MessageDigest.getInstance("SHA-256").digest(data)) hex.append(String.format("%02x", b));
        System.out.println(hex + " " + Base64.getEncoder().encodeToString(data));
    }
}
