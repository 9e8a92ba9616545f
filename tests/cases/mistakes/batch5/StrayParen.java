public class StrayParen {
    static double mean(double[] xs) {
        double sum = 0;
        for (double x : xs)) {
            sum += x;
        }
        return (sum / xs.length;
    }
}
