import java.util.*;

public class TextWrap {
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (StringTokenizer st = new StringTokenizer(text); st.hasMoreTokens(); ) {
            String w = st.nextToken();
            if (line.length() + w.length() >= width) { lines.add(line.toString()); line.delete(0, line.length()); }
            line.append(line.isEmpty() ? "" : " ").append(w);
        }
        lines.add(line.toString());
        return lines;
    }

    static String rle(String s) { return java.util.regex.Pattern.compile("(.)\\1+").matcher(s).replaceAll(m -> m.group().length() + "$1"); }

    public static void main(String[] args) {
        for (String l : wrap("Programs must be written for people to read,\tand only incidentally for machines to execute.", 28))
            System.out.println("|" + String.format("%-28s", l) + "|");
        System.out.println(rle("aaabccdddd") + " " + "parseHTTPResponseCode".replaceAll("([a-z])([A-Z])|([A-Z])([A-Z][a-z])", "$1$3_$2$4").toLowerCase());
        Map<String, List<String>> anagrams = new HashMap<>();
        for (String w : List.of("eat", "tea", "tan", "ate", "nat", "bat")) {
            char[] k = w.toCharArray();
            Arrays.sort(k);
            anagrams.computeIfAbsent(new String(k), x -> new ArrayList<>()).add(w);
        }
        System.out.println(new ArrayList<>(anagrams.values()));
    }
}
