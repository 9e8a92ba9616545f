public class LoopScope {
    public static void main(String[] args) {
        int n = 4;
        for (int i = 0; i < n; i++); {
            System.out.println(i);
        }
        for (int n = 0; n < 2; n++) {
            int square = n * n;
        }
        System.out.println(square);
    }
}
