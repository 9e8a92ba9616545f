public class TripleEquals {
    public static void main(String[] args) {
        int n = args.length;
        if (n === 0) System.out.println("none");
        if (n <> 1) System.out.println("not one");
        if (n > 0 and n < 5) System.out.println("few");
    }
}
