public class CompoundInterest {
    public static final double RATE = 0.0475;

    public static void main(String[] args) {
        double principal = 2500;
        System.out.printf("%-6s%15s%12s%n", "Year", "Amount", "Growth");
        int year = 0;
        do {
            double amount = principal * Math.pow(1 + RATE / 12, 12 * year);
            System.out.printf("%-6d%,15.2f%11.1f%%%n", year, amount, (amount / principal - 1) * 100);
        } while ((year += 25) <= 150);
        int cents = (int) (19.99 * 100);
        int[] coins = {100, 25, 10, 5, 1};
        for (int c : coins) { System.out.print(cents / c + "x" + c + " "); cents %= c; }
        System.out.println(1.03 - .42);
        System.out.println((double) Math.round(2.0 / 3 * 1000d) / 1000d + " " + 1e21 + " " + 123456789f + " " + 100.0 / 0);
    }
}
