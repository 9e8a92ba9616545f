import java.util.*;
import java.util.stream.IntStream;

// Checks leave a long loop. When one fails before the loop, the stores that precede the exception still happen.
// has: else Predicate
// lacks: else BoundsCheckException
// reason: Predicate
public class HoistedGuards {
    static final class Scale {
        int factor = 3;
    }

    public static void main(String[] args) {
        int n = 40, width = 50;
        int[] cells = new int[n * width - 7];
        Scale[] scales = new Scale[n];
        Arrays.setAll(scales, i -> i == 25 ? null : new Scale());
        IntStream.range(0, n).parallel().forEach(i -> {
            try {
                int count = i == 25 ? 0 : width;
                for (int k = 0; k < count; k++) cells[i * width + k] = k * scales[i].factor + i;
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(e.getMessage());
            }
        });
        System.out.println(Arrays.hashCode(cells));
    }
}
