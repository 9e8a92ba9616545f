public class MissingBrace {
    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) {
            System.out.println(twice(i));
    }

    static int twice(int n) {
        return 2 * n;
    }
}
