public class Ternaries {
    public static void main(String[] args) {
        int n = args.length;
        n > 0 ? System.out.println("some") : System.out.println("none");
        String word = n == 1 ? "one";
        n == 2;
        int power = n ** 2;
    }
}
