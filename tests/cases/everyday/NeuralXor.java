import java.util.*;

public class NeuralXor {
    static double sigmoid(double x) { return 1.0 / (1.0 + Math.exp(-x)); }

    public static void main(String[] args) {
        double[][] in = {{0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 1}}, w1 = new double[4][];
        double[] want = {0, 1, 1, 0};
        Random r = new Random(42);
        for (int i = 0; i < 4; i++) w1[i] = r.doubles(3, -1, 1).toArray();
        double[] w2 = r.doubles(4, -1, 1).toArray(), h = new double[4];
        for (int epoch = 1; epoch <= 800; epoch++)
            for (int s = 0; s < 4; s++) {
                double z = 0;
                for (int j = 0; j < 4; j++) z += w2[j] * (h[j] = Math.tanh(w1[j][0] * in[s][0] + w1[j][1] * in[s][1] + w1[j][2]));
                double err = sigmoid(z) - want[s];
                for (int j = 0; j < 4; j++) {
                    for (int k = 0; k < 3; k++) w1[j][k] -= 0.3 * err * w2[j] * (1 - h[j] * h[j]) * in[s][k];
                    w2[j] -= 0.3 * err * h[j];
                }
                if (epoch == 800) System.out.printf("%s -> %.5f%n", Arrays.toString(Arrays.copyOf(in[s], 2)), sigmoid(z));
            }
    }
}
