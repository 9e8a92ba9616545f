public class Narrowing {
    public static void main(String[] args) {
        byte a = 100, b = 200;
        byte c = a + 1;
        int root = Math.sqrt(16);
        int rounded = Math.round(2.5);
        char next = 'a' + a;
        Double d = 5;
        Long big = 1;
        long i = 1;
        int[] cells = new int[i];
        boolean even = root % 2;
        double power = 2.0 ^ 3;
    }
}
