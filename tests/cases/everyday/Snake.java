import java.util.*;

public class Snake {
    public static void main(String[] args) {
        Deque<List<Integer>> body = new LinkedList<>();
        body.add(List.of(0, 0));
        Queue<List<Integer>> food = new ArrayDeque<>(List.of(List.of(0, 2), List.of(1, 2), List.of(1, 1), List.of(2, 1)));
        int step = 0;
        game:
        for (char move : "RRDLDRUL".toCharArray()) {
            int r = body.peekFirst().get(0), c = body.peekFirst().get(1);
            switch (move) {
                case 'U' -> r--;
                case 'D' -> r++;
                case 'L' -> c--;
                case 'R' -> c++;
                default -> { break game; }
            }
            List<Integer> head = Arrays.asList(r, c);
            if (head.equals(food.peek())) food.remove(); else body.removeLast();
            if (body.contains(head)) { System.out.println("bit itself at step " + step); break; }
            body.offerFirst(head);
            System.out.println(++step + " " + body);
        }
    }
}
