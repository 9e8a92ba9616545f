import java.io.*;

public class CatchOrder {
    static String read() throws IOException {
        return new BufferedReader(new StringReader("x")).readLine();
    }

    public static void main(String[] args) {
        String line;
        try {
            line = read();
        } catch (Exception e) {
            System.out.println("failed");
        } catch (IOException e) {
            System.out.println("io");
        }
        System.out.println(line);
    }
}
