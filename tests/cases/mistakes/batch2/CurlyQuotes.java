public class CurlyQuotes {
    public static void main(String[] args) {
        System.out.println(“Hello”);
        int difference = 5 – 3;
    }
}
