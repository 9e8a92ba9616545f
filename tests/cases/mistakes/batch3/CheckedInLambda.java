import java.util.List;

public class CheckedInLambda {
    static int parse(String s) throws Exception { return Integer.parseInt(s); }

    public static void main(String[] args) throws Exception {
        int seen = 0;
        List.of("1", "2").forEach(s -> System.out.println(parse(s)));
        Runnable r = new Runnable() {
            public void run() { System.out.println(seen); }
        };
        seen++;
    }
}
