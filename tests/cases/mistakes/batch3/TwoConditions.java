public class TwoConditions {
    public static void main(String[] args) {
        int n = 4;
        if (n > 0) && (n < 9) {
            System.out.println("digit");
        }
    }
}
