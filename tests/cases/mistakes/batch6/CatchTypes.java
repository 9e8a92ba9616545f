public class CatchTypes {
    public static void main(String[] args) {
        try {
            System.out.println(Integer.parseInt(args[0]));
        } catch (NumberFormatException | IllegalArgumentException e) {
            System.out.println(e.message);
        } catch (ArrayIndexOutOfBounds e) {
            throw "no argument";
        }
        System.out.println(e);
    }
}
