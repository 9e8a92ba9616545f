public class WhileBrace {
    public static void main(String[] args) {
        int n = 27;
        while (n != 1)
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            System.out.println(n);
        }
    }

    static void unused() {
    }
}
