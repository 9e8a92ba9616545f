import java.util.*;

public class DiffLines {
    public static void main(String[] args) {
        List<String> a = """
            class A {
                int x;
                void f() {}
            }
            """.lines().toList(), b = "class A {\r\n    long x;\r\n    void f() {}\r\n    // end\r\n}".lines().toList();
        int[][] n = new int[a.size() + 1][b.size() + 1];
        for (int i = a.size() - 1; i >= 0; i--)
            for (int j = b.size() - 1; j >= 0; j--) n[i][j] = a.get(i).equals(b.get(j)) ? n[i + 1][j + 1] + 1 : Math.max(n[i + 1][j], n[i][j + 1]);
        StringBuilder out = new StringBuilder();
        for (int i = 0, j = 0; i < a.size() || j < b.size(); out.append('\n')) {
            if (i < a.size() && j < b.size() && a.get(i).equals(b.get(j))) { out.append("  ").append(a.get(i++)); j++; }
            else if (j == b.size() || i < a.size() && n[i + 1][j] >= n[i][j + 1]) out.append("\u001B[31m- ").append(a.get(i++)).append("\033[0m");
            else out.append("+ ").append(b.get(j++));
        }
        System.out.print(out.toString().replaceAll("\\e\\[\\d+m", "").indent(2));
    }
}
