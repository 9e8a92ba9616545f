import java.text.*;
import java.util.Scanner;

public class TemperatureTable {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        float start = input.nextFloat(), step = input.nextFloat();
        byte rows = input.nextByte();
        NumberFormat nf = NumberFormat.getNumberInstance();
        nf.setMaximumFractionDigits(1);
        nf.setMinimumFractionDigits(1);
        System.out.println("Celsius\tFahrenheit\tKelvin");
        for (int i = 0; i < rows; i++) {
            float c = start + i * step;
            System.out.println(c + "\t" + nf.format(c * 9 / 5 + 32) + "\t" + new DecimalFormat("#.##").format(c + 273.15) + "\t" + (5 / 9 * c));
        }
    }
}
