public class ClassParens() {
    public static void main(String args) {
        System.out.println("hi");
    }
}
