public class MethodInMethod {
    public static void main(String[] args) {
        int square(int n) {
            return n * n;
        }
        System.out.println(square(4));
    }
}
