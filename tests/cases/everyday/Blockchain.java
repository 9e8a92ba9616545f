import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.*;
import java.util.*;

public class Blockchain {
    static String sha256(String s) {
        try {
            return String.format("%064x", new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(s.getBytes(StandardCharsets.UTF_8))));
        } catch (NoSuchAlgorithmException e) {
            throw new RuntimeException(e);
        }
    }

    record Block(String data, String previous, int nonce) {
        String hash() { return sha256(previous + data + nonce); }
    }

    public static void main(String[] args) {
        List<Block> chain = new ArrayList<>();
        for (String data : "genesis;Ann pays Bo;Bo pays Cy".split(";")) {
            Block b = new Block(data, chain.isEmpty() ? "0" : chain.getLast().hash(), 0);
            while (!b.hash().startsWith("0")) b = new Block(data, b.previous, b.nonce + 1);
            chain.add(b);
            System.out.println(b.nonce + " " + b.hash());
        }
    }
}
