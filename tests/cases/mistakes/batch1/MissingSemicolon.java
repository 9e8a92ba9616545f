public class MissingSemicolon {
    public static void main(String[] args) {
        int count = 3
        String word = "ha";
        for (int i = 0; i < count; i++) {
            System.out.println(word)
        }
    }
}
