import java.util.Random;
import java.util.Scanner;

public class GuessingGame {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int secret = Random.nextInt(100);
        int roll = Math.random() * 6 + 1;
        String guess = in.nextInt();
        while (guess != secret) {
            guess = in.nextline();
        }
    }
}
