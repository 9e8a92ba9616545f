public class SignOf {
    static String sign(int n) {
        if (n > 0) {
            return "positive";
        } else if (n < 0) {
            return "negative";
        } else if (n == 0) {
            return "zero";
        }
    }

    public static void main(String[] args) {
        int n;
        if (args.length > 0) n = 1;
        System.out.println(sign(n));
    }
}
