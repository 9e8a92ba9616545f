public class ForEachNoType {
    public static void main(String[] args) {
        for (arg : args) {
            System.out.println(arg);
        }
    }
}
