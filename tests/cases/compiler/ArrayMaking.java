import java.util.*;
import java.util.stream.IntStream;

// Arrays of every shape are made, cloned and copied on the device, overlapping copies included.
// deopts: 0
public class ArrayMaking {
    enum Suit { CLUBS, HEARTS, SPADES }

    public static void main(String[] args) {
        int n = 17 + Suit.values().length;
        Object[][] out = new Object[n][];
        IntStream.range(0, n).parallel().forEach(i -> {
            long[][][] cube = new long[i % 3][2 + i % 2][i % 4];
            if (cube.length > 1 && i % 4 > 0) cube[1][1][0] = i;
            short[][] ragged = new short[2][];
            ragged[1] = new short[] {(short) (i * 5000), 2};
            byte[] bytes = new byte[8];
            for (int k = 0; k < bytes.length; k++) bytes[k] = (byte) (k * 40 + i);
            System.arraycopy(bytes, i % 3, bytes, i % 4, i % 5);
            double[] doubles = {i, 0.5, -i}, copy = doubles.clone();
            copy[i % 3] = 9;
            boolean[][] flags = new boolean[2][3];
            flags[i % 2][i % 3] = true;
            char[] chars = Arrays.copyOf(new char[] {'a', (char) ('b' + i), 'c'}, 2);
            out[i] = new Object[] {cube, ragged, bytes, doubles, copy, flags, chars, Suit.values()[i % 3]};
        });
        for (Object[] row : out) System.out.println(Arrays.deepToString(row));
    }
}
