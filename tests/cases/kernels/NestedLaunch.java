// A launch in a work-item or in a class initialiser is serial, and an empty range launches nothing.
// expect: launches = 1
import java.util.stream.IntStream;

public class NestedLaunch {
    static final int[] SQUARES = new int[40];

    static {
        IntStream.range(0, 1).parallel().forEach(i -> SQUARES[i + 1] = 1);
    }

    public static void main(String[] args) {
        int[][] grid = new int[80][10];
        IntStream.range(5, 5).parallel().forEach(i -> grid[i] = null);
        IntStream.range(0, 80).parallel().forEach(i -> IntStream.range(0, 10).parallel().forEach(j -> grid[i][j] = i * j));
        System.out.println(grid[79][9] + " " + grid[5][5] + " " + SQUARES[1]);
    }
}
