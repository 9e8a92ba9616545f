import java.io.*;
import java.nio.*;
import java.nio.file.*;

/** Applies the statements that arithmetic.rs fills in to every pair of values from three tables of 64. */
public class Arithmetic {
    public static void main(String[] args) throws IOException {
        var tables = ByteBuffer.wrap(Files.readAllBytes(Path.of("tables"))).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        try (var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream("results")))) {
            for (int pair = 0; pair < 64 * 64; pair++) {
                long[] v = new long[6];
                for (int i = 0; i < 6; i++) v[i] = tables.get(i / 2 * 64 + (i % 2 == 0 ? pair % 64 : pair / 64));
                // STATEMENTS
            }
        }
    }
}
