public class GradeLetters {
    static char letter(int score) {
        char result;
        switch (score / 10) {
            case 10:
            case 9: result = 'A'; break;
            case 8: result = 'B'; break;
        }
        return result;
    }

    public static void main(String[] args) {
        for (;;) {
            if (letter(90) == 'A') continue;
        }
        System.out.println("never");
    }
}
