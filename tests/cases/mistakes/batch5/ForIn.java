import java.util.List;

public class ForIn {
    public static void main(String[] args) {
        List<String> names = List.of("Ann", "Bo");
        for (String name in names) {
            System.out.println(name);
        }
    }
}
