import java.util.ArrayList;

public class NewWithoutParens {
    public static void main(String[] args) {
        ArrayList<String> names = new ArrayList<String>;
        int[] counts = new int(5);
        StringBuilder text = new StringBuilder();
        text.reverse;
    }
}
