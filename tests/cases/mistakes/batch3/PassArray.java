public class PassArray {
    static int sum(int[] values) {
        int s = 0;
        for (int v : values) s += v;
        return s;
    }

    public static void main(String[] args) {
        int[] data = {1, 2};
        System.out.println(sum(data[]));
        System.out.println(sum({3, 4}));
    }
}
