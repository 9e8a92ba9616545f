import java.util.ArrayList;

public class ShoppingCart {
    public static void main(String[] args) {
        ArrayList prices = new ArrayList();
        prices.add(2.5);
        double first = prices.get(0);
        ArrayList<Double> more = new ArrayList<>();
        more.add(3);
        more.get(0) = 4.0;
        System.out.println(more.length);
        ArrayList<String> names = {"tea", "jam"};
        ArrayList<String> others = new ArrayList<>("tea", "jam");
    }
}
