import java.util.Arraylist;
import java.utils.*;
import java.util;

public class WrongImports {
    public static void main(String[] args) {
        ArrayList<String> names = new ArrayList<>();
    }
}
