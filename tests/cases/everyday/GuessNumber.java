import java.util.Random;
import java.util.Scanner;

public class GuessNumber {
    public static void main(String[] args) {
        Random rand = new Random(50);
        Scanner console = new Scanner(System.in);
        int secret = rand.nextInt(100) + 1, tries = 0, guess = -1;
        while (guess != secret && console.hasNext()) {
            if (!console.hasNextInt()) {
                System.out.println("\"" + console.nextLine().trim() + "\" is no number");
                continue;
            }
            guess = console.nextInt();
            tries++;
            System.out.println(guess + (guess < secret ? " is too low" : guess > secret ? " is too high" : " is right"));
        }
        System.out.println(tries + " tr" + (tries == 1 ? "y" : "ies") + "; at most " + (int) Math.ceil(Math.log(100) / Math.log(2)) + " are needed");
    }
}
