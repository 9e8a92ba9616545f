import java.util.*;

public class Complex {
    private final double re, im;

    public Complex(double re, double im) { this.re = re; this.im = im; }
    Complex plus(Complex b) { return new Complex(re + b.re, im + b.im); }
    Complex minus(Complex b) { return new Complex(re - b.re, im - b.im); }
    Complex times(Complex b) { return new Complex(re * b.re - im * b.im, re * b.im + im * b.re); }
    public String toString() { return String.format("%.4f%+.4fi", re, im); }

    static Complex[] fft(Complex[] x) {
        int n = x.length;
        if (n == 1) return x.clone();
        if (Integer.bitCount(n) != 1) throw new IllegalArgumentException("n is not a power of 2");
        Complex[] even = new Complex[n / 2], odd = new Complex[n / 2], y = new Complex[n];
        for (int k = 0; k < n / 2; k++) { even[k] = x[2 * k]; odd[k] = x[2 * k + 1]; }
        even = fft(even);
        odd = fft(odd);
        for (int k = 0; k < n / 2; k++) {
            Complex w = new Complex(Math.cos(-2 * k * Math.PI / n), Math.sin(-2 * k * Math.PI / n)).times(odd[k]);
            y[k] = even[k].plus(w);
            y[k + n / 2] = even[k].minus(w);
        }
        return y;
    }

    public static void main(String[] args) {
        Complex[] x = new Complex[8];
        Arrays.setAll(x, i -> new Complex(i % 3 - 0.5, 0));
        Arrays.asList(fft(x)).forEach(System.out::println);
    }
}
