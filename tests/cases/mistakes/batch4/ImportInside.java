public class ImportInside {
    import java.util.List;

    public static void main(String[] args) {
        List<String> names = List.of("a");
    }
}
