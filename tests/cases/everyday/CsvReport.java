import java.io.*;
import java.text.MessageFormat;
import java.util.*;
import java.util.stream.*;

public class CsvReport {
    public static void main(String[] args) throws IOException {
        String csv = "city,country,population\n\"Washington, D.C.\",US,689545\nLyon,FR,522250\nParis,FR,2102650\nAustin,US,\n";
        StringWriter text = new StringWriter();
        try (BufferedReader in = new BufferedReader(new StringReader(csv)); PrintWriter out = new PrintWriter(text)) {
            List<String> header = Arrays.asList(in.readLine().split(","));
            Map<String, Long> totals = in.lines().map(l -> l.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1))
                .peek(f -> out.printf("%-20s|%12s|%n", f[0].replace("\"", ""), f[2].isBlank() ? "n/a" : String.format("%,d", Long.valueOf(f[2]))))
                .filter(f -> !f[2].isEmpty())
                .collect(Collectors.toMap(f -> f[header.indexOf("country")], f -> Long.parseLong(f[2]), Long::sum, TreeMap::new));
            totals.forEach((c, n) -> out.println(MessageFormat.format("{0} has {1} people", c, n)));
        }
        System.out.print(text);
    }
}
