public class MissingOpenBrace {
    public static void main(String[] args)
        int n = 4;
        System.out.println(n);
    }
}
