import java.util.*;
import java.util.stream.IntStream;

// Boxes keep the identities that valueOf gives them, whether they are virtual, allocated or rebuilt.
// rebuilds: java.lang.Integer
public class Boxes {
    public static void main(String[] args) {
        int n = 48;
        Object[][] kept = new Object[n][];
        int[] flags = new int[n];
        IntStream.range(0, n).parallel().forEach(i -> {
            int number = (i - 24) * 9;
            Integer box = number, same = box;
            Long wide = (long) number;
            try {
                flags[i] = box / (i % 8 - 7) * 0;
            } catch (ArithmeticException e) {
                flags[i] = 8;
            }
            flags[i] += (box == same ? 1 : 0) + (box == Integer.valueOf(number) ? 2 : 0) + (wide == Long.valueOf(number) ? 4 : 0);
            kept[i] = new Object[] {box, wide, (short) number, (byte) number, (char) (i * 5), i % 2 == 0, number / 2.0};
        });
        System.out.println(Arrays.toString(flags));
        for (int i = 0; i < n; i += 5) {
            System.out.println(kept[i][0] + " " + kept[i][1] + " " + kept[i][2] + " " + kept[i][3] + " " + kept[i][6] + " "
                + (kept[i][0] == Integer.valueOf((i - 24) * 9)) + " " + (kept[i][4] == Character.valueOf((char) (i * 5))));
        }
    }
}
