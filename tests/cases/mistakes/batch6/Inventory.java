import java.util.*;

public class Inventory {
    public static void main(String[] args) {
        Map<String, List<Integer>> stock = new HashMap<>();
        stock.put("nails", 40);
        stock["screws"] = new ArrayList<>();
        if (stock.contains("nails")) System.out.println("yes");
        for (Map.Entry<String, Integer> e : stock.entrySet()) System.out.println(e);
        List<String> keys = stock.keySet();
        Collections.sort(stock.values());
    }
}
