import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * Usage: Verdicts EMPTY_FOLDER FILE... Compiles each file alone with this JDK's javac, and prints the first line of
 * each error. One JVM does them all, which is many times as fast as a javac for each.
 */
class Verdicts {
    public static void main(String[] args) {
        var javac = ToolProvider.findFirst("javac").orElseThrow();
        for (String file : List.of(args).subList(1, args.length)) {
            var text = new StringWriter();
            var out = new PrintWriter(text, true);
            javac.run(out, out, "-proc:none", "-encoding", "UTF-8", "-cp", args[0] + "/none", "-d", args[0], file);
            text.toString().lines().filter(line -> line.startsWith(file) && line.contains(": error: "))
                .forEach(line -> System.out.println(line.substring(file.lastIndexOf('/') + 1)));
        }
    }
}
