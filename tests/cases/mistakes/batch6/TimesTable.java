public class TimesTable {
    public static void main(String[] args) {
        for (int row = 1; row <= 9; row++) {
            for (int col = 1; col <= 9) {
                System.out.print(row * col + "\t");
            }
            System.out.println();
        }
        for (int i = 0; i < 10; i + 2) System.out.println(i);
    }
}
