public class MissingBraces {
    public static void main(String[] args) {
        int x = args.length;
        if (x > 0)
            System.out.println("some");
            System.out.println("arguments");
        else
            int y = 0;
    }
}
