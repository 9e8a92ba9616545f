import java.util.*;

public class ListOfInt {
    public static void main(String[] args) {
        List<int> numbers = new ArrayList<>();
        List<String> words = new List<>();
        Map<String> counts = new HashMap<>();
        words.add(5);
        String first = words[0];
    }
}
