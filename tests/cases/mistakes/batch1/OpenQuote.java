public class OpenQuote {
    public static void main(String[] args) {
        String path = "C:\users\me";
        System.out.println("Hello, world);
        System.out.println('Hello');
    }
}
