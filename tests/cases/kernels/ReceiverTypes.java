// Sumatra 19: calls with two, three and four receiver types are inlined from the profile.
// deopt: 0 OptimizedTypeCheckViolated
// expect: finished_on_device > 2800
import java.util.stream.IntStream;

public class ReceiverTypes {
    interface Shape { int area(int size); }
    record Square() implements Shape { public int area(int size) { return size * size; } }
    record Half() implements Shape { public int area(int size) { return size * size / 2; } }
    record Strip() implements Shape { public int area(int size) { return size; } }
    record Dot() implements Shape { public int area(int size) { return 1; } }

    public static void main(String[] args) {
        Shape[] kinds = {new Square(), new Half(), new Strip(), new Dot()}, shapes = new Shape[1000];
        int[] out = new int[shapes.length];
        for (int types = 2; types <= 4; types++) {
            for (int i = 0; i < shapes.length; i++) shapes[i] = kinds[types - 1 - i % types];
            IntStream.range(0, shapes.length).parallel().forEach(i -> out[i] = shapes[i].area(i));
            System.out.println(IntStream.of(out).sum());
        }
    }
}
