public class HeaderSemicolon {
    static int cube(int n);
    {
        return n * n * n;
    }

    public static void main(String[] args) {
        System.out.println(cube(3));
    }
}
