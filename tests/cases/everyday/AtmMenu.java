import java.text.DecimalFormat;
import java.util.*;

public class AtmMenu {
    static Scanner keyboard = new Scanner(System.in);

    public static void main(String args[]) {
        DecimalFormat df = new DecimalFormat("$#,##0.00");
        ArrayList<Double> amounts = new ArrayList<Double>();
        double balance = 1500;
        boolean running = true;
        while (running) {
            System.out.println("(D)eposit (W)ithdraw (Q)uit");
            char choice = keyboard.next().toUpperCase().charAt(0);
            switch (choice) {
                case 'D':
                case 'W':
                    double amount = Double.parseDouble(keyboard.nextLine());
                    amounts.add(choice == 'D' ? amount : -amount);
                    balance += amounts.get(amounts.size() - 1);
                    System.out.println("Balance: " + df.format(balance));
                    break;
                case 'Q':
                    running = false;
                    break;
                default:
                    System.err.println("Invalid choice");
            }
        }
        Collections.sort(amounts);
        System.out.println(amounts + " " + balance);
        System.exit(0);
    }
}
