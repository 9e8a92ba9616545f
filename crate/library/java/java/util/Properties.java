package java.util;

import java.io.*;
import java.util.regex.*;
import jdk.internal.util.Buckets;

public class Properties extends Hashtable<Object, Object> {
    protected Properties defaults;

    public Properties() { this(null); }

    public Properties(Properties defaults) {
        super(new Buckets<>(16, false));
        this.defaults = defaults;
    }

    public Object setProperty(String key, String value) { return put(key, value); }
    public String getProperty(String key) { return getProperty(key, null); }

    public void load(InputStream in) throws IOException {
        load(new StringReader(new String(in.readAllBytes(), "ISO-8859-1")));
    }

    public String getProperty(String key, String fallback) {
        if (get(key) instanceof String) return (String) get(key);
        return defaults == null ? fallback : defaults.getProperty(key, fallback);
    }

    public Set<String> stringPropertyNames() {
        Set<String> names = new HashSet<>(defaults == null ? Set.of() : defaults.stringPropertyNames());
        for (Object key : keySet()) {
            if (key instanceof String && get(key) instanceof String) names.add((String) key);
        }
        return names;
    }

    public void load(Reader in) throws IOException {
        Pattern pair = Pattern.compile("((?:\\\\.|[^\\s=:])*)\\s*[=:]?\\s*(.*)");
        for (Iterator<String> lines = in.readAllLines().iterator(); lines.hasNext(); ) {
            String line = lines.next().stripLeading();
            if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) continue;
            while (line.replace("\\\\", "").endsWith("\\")) {
                line = line.substring(0, line.length() - 1) + (lines.hasNext() ? lines.next().stripLeading() : "");
            }
            Matcher parts = pair.matcher(line);
            if (parts.lookingAt()) put(unescape(parts.group(1)), unescape(parts.group(2)));
        }
    }

    private static String unescape(String text) {
        return Pattern.compile("\\\\(?:u(.{4})|([tnrf])|(.))").matcher(text).replaceAll(escape -> "\\"
                + (escape.group(1) != null ? Character.toString(Integer.parseInt(escape.group(1), 16))
                : escape.group(2) != null ? escape.group().translateEscapes() : escape.group(3)));
    }
}
