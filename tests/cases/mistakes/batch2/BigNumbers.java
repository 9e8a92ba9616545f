public class BigNumbers {
    public static void main(String[] args) {
        long people = 8000000000;
        int month = 09;
        int million = 1,000,000;
    }
}
