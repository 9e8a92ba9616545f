public class BubbleSort {
    static void sort(int a) {
        for (int i = 0; i < a.length; i++) {
            for (int i = 0; i < 3; i++) {
                int tmp = a[i];
            }
        }
    }

    public static void main(String[] args) {
        int[] data = {3, 1, 2};
        data = sort(data);
        System.out.println(Arrays.toString(data));
    }
}
