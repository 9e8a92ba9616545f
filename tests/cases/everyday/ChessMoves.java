import java.util.*;
import java.util.stream.*;

public class ChessMoves {
    record Square(int file, int rank) {
        Square(String name) { this(name.charAt(0) - 'a', name.charAt(1) - '1'); }
        boolean onBoard() { return (file | rank) >> 3 == 0; }
        public String toString() { return "" + (char) ('a' + file) + (rank + 1); }
    }

    sealed interface Piece { Stream<Square> moves(Square from); }

    enum Simple implements Piece {
        KNIGHT(5), KING(1, 2);
        final Set<Integer> reach;
        Simple(Integer... reach) { this.reach = Set.of(reach); }
        public Stream<Square> moves(Square s) {
            return IntStream.range(0, 25).filter(i -> reach.contains((i / 5 - 2) * (i / 5 - 2) + (i % 5 - 2) * (i % 5 - 2)))
                .mapToObj(i -> new Square(s.file + i / 5 - 2, s.rank + i % 5 - 2)).filter(Square::onBoard);
        }
    }

    record Blocked() implements Piece { public Stream<Square> moves(Square s) { return Stream.empty(); } }

    public static void main(String[] args) {
        for (Piece p : new Piece[] {Simple.KNIGHT, Simple.KING, new Blocked()}) {
            String name = switch (p) { case Simple.KNIGHT -> "N"; case Simple.KING -> "K"; case Blocked b -> b.toString(); };
            System.out.println(name + " " + p.moves(new Square("b1")).collect(Collectors.toSet()));
        }
    }
}
