public class ArraySyntax {
    public static void main(String[] args) {
        int[5] a;
        int[] b = new int[];
        int[] c = new int[2]{1, 2};
        b = {1, 2, 3};
    }
}
