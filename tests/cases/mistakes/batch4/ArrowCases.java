public class ArrowCases {
    static String kind(int n) {
        String name = switch (n) {
            case 0 -> "zero";
            case 1 -> return "one";
            default -> "many"
        }
        return name;
    }
}
