public class ForwardField {
    static int[] table = new int[SIZE];
    static int SIZE = 8;
    var label = "table";
}
