public class VoidValue {
    static void add(int a, int b) {
        return a + b;
    }

    static int max(int a, int b) {
        if (a > b) return a;
        return;
    }

    public static void main(String[] args) {
        int sum = add(1, 2);
        System.out.println(add(1, 2));
        System.out.println(max(1));
        System.out.println(max("1", "2"));
    }
}
