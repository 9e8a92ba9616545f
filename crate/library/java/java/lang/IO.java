package java.lang;

import java.io.*;

public final class IO {
    private static BufferedReader reader;

    private IO() {}

    public static void print(Object x) { System.out.print(x); }
    public static void println(Object x) { System.out.println(x); }
    public static void println() { System.out.println(); }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    public static String readln() {
        if (reader == null) reader = new BufferedReader(new InputStreamReader(System.in));
        try {
            return reader.readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
