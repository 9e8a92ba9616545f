public class PascalPatterns {
    public static void main(String[] args) {
        long[][] t = new long[8][];
        for (int i = 0; i < t.length; i++) {
            t[i] = new long[i + 1];
            System.out.printf("%" + (2 * (t.length - i)) + "s", "");
            for (int j = 0; j <= i; j++) System.out.printf("%4d", t[i][j] = j == 0 || j == i ? 1 : t[i - 1][j - 1] + t[i - 1][j]);
            System.out.println();
        }
        for (char c = 'A'; c <= 'E'; c++) {
            for (char d = 'A'; d <= c; d++) System.out.print(d);
            System.out.println(c + 0);
        }
        for (double x = 0; x < 1; x += 0.1) System.out.print(x + " ");
        for (int n = 100; n < 1000; n++)
            if (n == (int) (Math.pow(n / 100, 3) + Math.pow(n / 10 % 10, 3) + Math.pow(n % 10, 3))) System.out.print("\nArmstrong " + n);
        System.out.println("\n" + 1 + 2 + " " + (1 + 2) + '\t' + 10 / 4f + 1e-4 + 0b1010_1010 + 017 + 0xFFL);
    }
}
