public class MissingPlus {
    public static void main(String[] args) {
        int apples = 3;
        System.out.println("I have " apples " apples");
        int area = 2 * (apples + 1;
        double r = 2(apples + 1);
    }
}
