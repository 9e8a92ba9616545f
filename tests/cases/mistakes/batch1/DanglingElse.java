public class DanglingElse {
    public static void main(String[] args) {
        int score = 70;
        if (score > 50);
        {
            System.out.println("pass");
        }
        else {
            System.out.println("fail");
        }
    }
}
