import java.util.Scanner

public class TipCalculator {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        double bill = $42.50;
        double tip = bill * 15%;
        System.out.println(tip);
    }
}
