public class OpenComment {
    /* Prints a greeting.
    public static void main(String[] args) {
        System.out.println("hi");
    }
}
