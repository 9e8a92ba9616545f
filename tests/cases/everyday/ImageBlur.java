import java.util.*;
import java.util.stream.IntStream;

public class ImageBlur {
    public static void main(String[] args) {
        int w = 32, h = 24;
        byte[] src = new byte[w * h], dst = new byte[w * h];
        new Random(8).nextBytes(src);
        float[] kernel = {1 / 16f, 2 / 16f, 1 / 16f, 2 / 16f, 4 / 16f, 2 / 16f, 1 / 16f, 2 / 16f, 1 / 16f};
        IntStream.range(0, w * h).parallel().forEach(p -> {
            float sum = 0;
            for (int k = 0; k < 9; k++) {
                int x = Math.max(0, Math.min(w - 1, p % w + k % 3 - 1)), y = Math.clamp(p / w + k / 3 - 1, 0, h - 1);
                sum += Byte.toUnsignedInt(src[y * w + x]) * kernel[k];
            }
            dst[p] = (byte) Math.round(sum);
        });
        long[] histogram = new long[8];
        for (byte b : dst) histogram[(b & 0xff) >> 5]++;
        System.out.println(Arrays.toString(histogram) + " " + Arrays.hashCode(dst));
        Arrays.parallelPrefix(histogram, Long::sum);
        System.out.println(Arrays.toString(histogram) + " " + IntStream.range(0, w * h).parallel().map(p -> Math.abs(src[p] - dst[p])).reduce(0, Integer::max));
    }
}
