public class TemperatureTable {
    static double toCelsius(double f) {
        double c = (f - 32) * 5 / 9;
    }

    public static void main(String[] args) {
        double total;
        for (int f = 0; f <= 100; f += 10) {
            total += toCelsius(f);
        }
        System.out.printf("%.1f%n", total);
    }
}
