import java.util.stream.IntStream;

public class FatArrow {
    public static void main(String[] args) {
        int[] out = new int[8];
        IntStream.range(0, 8).parallel().forEach(i => out[i] = i);
        IntStream.range(0, 8).forEach(int i -> out[i] = i);
    }
}
