public class AfterReturn {
    static int half(int n) {
        return n / 2;
        System.out.println("halved");
    }

    public static void main(String[] args) {
        while (true) {
            System.out.println(half(8));
        }
        System.out.println("bye");
    }
}
