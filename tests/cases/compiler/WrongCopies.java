import java.util.*;
import java.util.stream.IntStream;

// A copy between arrays of different classes, or with a bad range, is left to the interpreter.
// reason: TransferToInterpreter
public class WrongCopies {
    public static void main(String[] args) {
        Object[][] targets = {new Object[3], new String[3], new Integer[3], null};
        String[] out = new String[48];
        IntStream.range(0, out.length).parallel().forEach(i -> {
            Object[] target = targets[i % 4] == null ? null : targets[i % 4].clone();
            try {
                if (i == 40) System.arraycopy(new Object(), 0, target, 0, 0);
                System.arraycopy(new String[] {"a", "b"}, i / 16, target, i % 5 - 1, i % 3);
                out[i] = Arrays.toString(Arrays.copyOf(target, i % 7 - 1));
            } catch (RuntimeException e) {
                out[i] = e.getClass().getSimpleName();
            }
        });
        for (String line : out) System.out.println(line);
    }
}
