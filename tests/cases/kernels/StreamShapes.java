// Each kind of parallel stream becomes a kernel that finishes on the device.
// expect: launches >= 10
// expect: deoptimized < 200
// expect: finished_on_device > 8000
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

public class StreamShapes {
    int value;

    public static void main(String[] args) {
        StreamShapes[] cells = new StreamShapes[1000];
        Arrays.parallelSetAll(cells, i -> new StreamShapes());
        Arrays.stream(cells).parallel().forEach(cell -> cell.value += 2);
        List<StreamShapes> list = new ArrayList<>(Arrays.asList(cells));
        list.parallelStream().forEach(cell -> cell.value *= 3);
        IntStream.rangeClosed(-500, 499).parallel().forEach(i -> cells[i + 500].value += i);
        double[] roots = new double[1000];
        Arrays.parallelSetAll(roots, i -> Math.sqrt(i));
        System.out.println(cells[999].value + " " + roots[999]);
        System.out.println(IntStream.range(0, 1000).parallel().map(i -> cells[i].value * i).sum());
        System.out.println(IntStream.range(0, 1000).parallel().map(i -> i * 7919 % 1013).min());
        System.out.println(IntStream.range(0, 1000).parallel().map(i -> i * 7919 % 1013).max());
        System.out.println(IntStream.range(0, 1000).parallel().map(i -> i * i).reduce(0, (a, b) -> a ^ b));
        System.out.println(IntStream.range(0, 1000).parallel().mapToLong(i -> (long) i << 30).sum());
    }
}
