import java.util.Scanner;

public class DoWhile {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        do {
            int choice = in.nextInt();
            char again = in.nextChar();
        } while (choice != 0);
        in.Close();
    }
}
