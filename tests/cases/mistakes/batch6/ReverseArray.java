public class ReverseArray {
    static int reverse(int[] a) {
        int[] out = new int[a.size()];
        for (int i = 0; i < a.length; i++) {
            out[a.length - 1 - i] = a(i);
        }
        return out;
    }

    public static void main(String[] args) {
        double[] data = new int[4];
        String[] names = new String();
        System.out.println(reverse(1, 2, 3));
    }
}
