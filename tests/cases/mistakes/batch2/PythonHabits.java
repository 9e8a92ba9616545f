public class PythonHabits {
    public static void main(String[] args) {
        int age = 20;
        # say how old
        if age > 18 {
            System.out.println("adult");
        } elif (age > 12) {
            System.out.println("teen");
        }
    }
}
