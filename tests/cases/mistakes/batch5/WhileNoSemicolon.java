public class WhileNoSemicolon {
    public static void main(String[] args) {
        int n = 3;
        do {
            n--;
        } while (n > 0)
        System.out.println("lift-off");
    }
}
