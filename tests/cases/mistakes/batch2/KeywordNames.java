public class KeywordNames {
    public static void main(String[] args) {
        String class = "Physics";
        int new = 4;
        int 2ndPlace = 2;
        double total price = 3.5;
    }
}
