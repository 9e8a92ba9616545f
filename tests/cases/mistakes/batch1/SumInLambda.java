import java.util.stream.IntStream;

public class SumInLambda {
    public static void main(String[] args) {
        int sum = 0;
        int[] data = new int[100];
        for (int round = 0; round < 3; round++) {
            IntStream.range(0, 100).parallel().forEach(i -> {
                data[i] = round;
                sum += data[i];
            });
        }
    }
}
