public class StaticLocal {
    static int next() {
        static int counter = 0;
        return ++counter;
    }

    public static void main(String[] args) {
        private String name = "x";
        System.out.println(next());
    }
}
