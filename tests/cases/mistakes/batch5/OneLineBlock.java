public class OneLineBlock {
    public static void main(String[] args) {
        String html = """<p>Hello</p>""";
        String pattern = "\d+";
        System.out.println(html + pattern);
    }
}
