public class Primes {
    public static void main(String[] args) {
        outer:
        for (int n = 2; n < 50; n++) {
            for (int d = 2; d * d <= n; d++) {
                if (n % d) continue outter;
            }
            System.out.println(n + " after " + d);
        }
        continue;
    }
}
