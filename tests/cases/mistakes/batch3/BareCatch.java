public class BareCatch {
    public static void main(String[] args) {
        try {
            System.out.println(10 / args.length);
        } catch (ArithmeticException) {
            System.out.println("zero");
        }
        try {
            System.out.println(args[0]);
        }
        System.out.println("end");
    }
}
