import java.util.Scanner;

public class SimpleCalculator {
    public static void main(String[] args) {
        Scanner reader = new Scanner(System.in);
        while (reader.hasNextDouble()) {
            double a = reader.nextDouble();
            String op = reader.next();
            double b = reader.nextDouble(), result;
            switch (op) {
                case "+": result = a + b; break;
                case "-": result = a - b; break;
                case "x": case "*": result = a * b; break;
                case "/": result = a / b; break;
                case "%": result = a % b; break;
                case "^": result = Math.pow(a, b); break;
                default: System.out.printf("Error! operator %s is not correct%n", op); continue;
            }
            System.out.println(a + " " + op + " " + b + " = " + (result == (long) result ? String.valueOf((long) result) : Double.toString(result)));
        }
    }
}
