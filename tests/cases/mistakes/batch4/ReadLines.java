import java.io.BufferedReader;
import java.io.InputStreamReader;

public class ReadLines {
    public static void main(String[] args) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) {
            String line = in.readLine();
            int longest;
            while (line != null) {
                longest = line.length();
                line = in.readLine();
            }
            System.out.println(longest);
        }
    }
}
