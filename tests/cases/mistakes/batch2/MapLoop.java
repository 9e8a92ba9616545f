import java.util.HashMap;
import java.util.Map;

public class MapLoop {
    public static void main(String[] args) {
        Map<String, Integer> ages = new HashMap<>();
        ages.add("Ann", 31);
        ages.put(31, "Ann");
        ages.get("Ann")++;
        for (String name : ages) {
            System.out.println(name);
        }
        for (Entry<String, Integer> e : ages.entrySet()) {
            System.out.println(e.getKey());
        }
    }
}
