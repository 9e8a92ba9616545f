// A class that is first used between two launches ends an assumption of the compiled kernel.
// warmup: 0
// expect: compilations >= 2
import java.util.stream.IntStream;

public class NewSubclass {
    static class Rate { int of(int amount) { return amount; } }
    static class Doubled extends Rate { int of(int amount) { return 2 * amount; } }

    static void launch(Rate[] rates) {
        int[] out = new int[200];
        IntStream.range(0, out.length).parallel().forEach(i -> out[i] = rates[i % 2].of(i));
        System.out.println(IntStream.of(out).sum());
    }

    public static void main(String[] args) {
        launch(new Rate[] {new Rate(), new Rate()});
        launch(new Rate[] {new Rate(), new Doubled()});
    }
}
