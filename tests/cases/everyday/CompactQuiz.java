import module java.base;

enum Level { EASY, HARD }

record Question(String text, int answer, Level level) {}

final List<Question> questions = List.of(new Question("6*7", 42, Level.EASY), new Question("2^10", 1024, Level.HARD), new Question("9-4", 5, Level.EASY));

void main() {
    var score = new AtomicInteger();
    for (var q : questions) {
        String reply = IO.readln(q.text() + "? ");
        int points = switch (q) {
            case Question(_, int answer, _) when !String.valueOf(answer).equals(reply) -> 0;
            case Question(_, _, Level level) -> switch (level) { case EASY -> 1; case HARD -> 3; };
        };
        IO.println(points > 0 ? "yes" : "no, " + reply);
        score.addAndGet(points);
    }
    IO.println("""
        Score:\t%d \
        of %d""".formatted(score.get(), 5));
}
