public class FizzBuzz {
    public static void main(String[] args) {
        for (i = 1; i <= 15; i++) {
            if (i % 15 = 0) System.out.println("FizzBuzz");
            else if (i % 3 == 0) System.out.println(Fizz);
            else System.out.println(i);
        }
    }
}
