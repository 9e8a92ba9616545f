public class InitialiserOrder {
    static final int MAX;
    final int[] cells;

    InitialiserOrder(int n) {
        if (n > 0) cells = new int[n];
    }

    InitialiserOrder() {
        this(4);
        cells = new int[8];
    }
}
