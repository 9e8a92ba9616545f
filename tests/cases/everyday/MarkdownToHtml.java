import java.util.*;
import java.util.regex.*;

public class MarkdownToHtml {
    static String inline(String s) {
        return s.replace("&", "&amp;").replace("<", "&lt;")
            .replaceAll("\\*\\*(.+?)\\*\\*", "<b>$1</b>").replaceAll("(?<!\\w)_([^_]+)_", "<i>$1</i>")
            .replaceAll("\\[([^\\]]*)]\\(([^)]*)\\)", "<a href=\"$2\">$1</a>");
    }

    public static void main(String[] args) {
        String doc = "## A & B\n\nSome **bold** and _thin_ snake_case_text,\nsee [here](x.html) if 1 < 2.\n\n- one\n- two";
        for (String block : doc.split("\\n{2,}")) {
            Matcher h = Pattern.compile("^(#{1,6})\\s+(.*)").matcher(block);
            if (h.find()) System.out.printf("<h%d>%s</h%1$d>%n", h.group(1).length(), inline(h.group(2)));
            else if (block.startsWith("- ")) System.out.println("<ul>" + Pattern.compile("^- (.*)$\\n?", Pattern.MULTILINE).matcher(inline(block)).replaceAll("<li>$1</li>") + "</ul>");
            else System.out.println(inline(block).<String>transform(t -> "<p>" + t.replace('\n', ' ') + "</p>"));
        }
    }
}
