public class ElseCondition {
    public static void main(String[] args) {
        int n = args.length;
        if (n > 0) {
            System.out.println("some");
        } else (n == 0) {
            System.out.println("none");
        }
        if (n => 1 && =< 5) n++;
    }
}
