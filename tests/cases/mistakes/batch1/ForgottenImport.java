public class ForgottenImport {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<String> names = new ArrayList<>();
        while (in.hasNext()) names.add(in.next());
        System.out.println(names);
    }
}
