import java.io.*;
import java.util.*;

public class LzwCompression {
    public static void main(String[] args) throws IOException {
        String input = "TOBEORNOTTOBEORTOBEORNOT#";
        Map<String, Integer> dict = new HashMap<>();
        for (int i = 0; i < 256; i++) dict.put("" + (char) i, i);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes))) {
            String w = "";
            for (char c : input.toCharArray()) {
                if (!dict.containsKey(w + c)) { out.writeShort(dict.get(w)); dict.put(w + c, dict.size()); w = ""; }
                w += c;
            }
            out.writeShort(dict.get(w));
        }
        List<Integer> codes = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            while (in.available() > 0) codes.add(in.readUnsignedShort());
        }
        System.out.println(codes + " " + bytes.size());
    }
}
