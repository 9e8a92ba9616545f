public class LongString {
    public static void main(String[] args) {
        System.out.println("This sentence goes on
            over two lines");
        char empty = '';
        System.out.println("She said "hello" to me");
    }
}
