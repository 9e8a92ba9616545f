public class CatchScope {
    public static void main(String[] args) {
        try {
            System.out.println(Integer.parseInt(args[0]));
        } catch (NumberFormatException | IllegalArgumentException e) {
            e.printStackTrace;
        } catch (ArrayIndexOutOfBounds e) {
            throw "no argument";
        }
    }
}
