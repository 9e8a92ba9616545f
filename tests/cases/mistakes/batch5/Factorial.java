public class Factorial {
    static long factorial(int n) {
        if (n <= 1) return 1;
        else factorial(n - 1);
    }

    public static void main(String[] args) {
        long result;
        for (int i = 0; i < 5; i++) result = factorial(i);
        System.out.println(result);
    }
}
