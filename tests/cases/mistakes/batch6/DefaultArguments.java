public class DefaultArguments {
    static double price(double net, double tax = 0.2) {
        return net * (1 + tax);
    }

    public static void main(String[] args) {
        System.out.println(price(10));
    }
}
