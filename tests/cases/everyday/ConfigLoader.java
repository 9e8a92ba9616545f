import java.io.*;
import java.util.*;

public class ConfigLoader {
    public static void main(String[] args) throws IOException {
        Properties defaults = new Properties();
        defaults.setProperty("port", "80");
        Properties p = new Properties(defaults);
        p.load(new StringReader("# settings\nhost = example.org\nurl: http://${host}:${port}/\ndebug=TRUE\n"));
        String url = p.getProperty("url");
        for (String key : new TreeSet<>(p.stringPropertyNames())) url = url.replace("${" + key + "}", p.getProperty(key));
        System.out.println(url + " " + Boolean.parseBoolean(p.getProperty("debug")) + " " + Integer.parseInt(p.getProperty("retries", "3")));
    }
}
