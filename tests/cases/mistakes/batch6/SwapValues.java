public class SwapValues {
    public static void main(String[] args) {
        int a = 1, b = 2;
        a, b = b, a;
        System.out.println(a + " " + b);
    }
}
