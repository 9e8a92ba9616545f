public class OutsideClass {
    public static void main(String[] args) {
        System.out.println(triple(2));
    }
}

static int triple(int n) {
    return 3 * n;
}
