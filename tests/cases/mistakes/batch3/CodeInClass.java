public class CodeInClass {
    int[] scores = new int[3];
    scores[0] = 10;

    for (int i = 0; i < 3; i++) {
        System.out.println(scores[i]);
    }
}
