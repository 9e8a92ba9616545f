public class Payments {
    interface Payable {
        double amount();
        default String label() { return "payment"; }
    }

    interface Taxed {
        default String label() { return "taxed"; }
    }

    static class Invoice implements Payable, Taxed {
        public double amount() { return 5; }
    }

    static class Refund implements Payable {
        public double amount(int sign) { return -5; }
    }

    public static void main(String[] args) {
        Taxed t = () -> "x";
        Payable p = () -> "five";
    }
}
