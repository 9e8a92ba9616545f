import java.util.Scanner;

public class TryScope {
    public static void main(String[] args) {
        try {
            Scanner in = new Scanner(System.in);
            int n = in.nextInt();
        } catch (InputMismatchException e) {
            System.out.println("not a number: " + n);
        } finally {
            in.close();
        }
    }
}
