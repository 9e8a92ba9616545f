public class BracketMix {
    public static void main(String[] args) {
        int[] a = [1, 2, 3];
        int[][] grid = new int[3, 3];
        System.out.println(a[0)];
        System.out.println{"done"};
    }
}
