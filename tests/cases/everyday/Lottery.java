import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

public class Lottery {
    public static void main(String[] args) {
        List<Integer> balls = IntStream.rangeClosed(1, 49).boxed().collect(Collectors.toCollection(ArrayList::new));
        Random r = new Random(649);
        SortedSet<Integer> ticket = new TreeSet<>(Arrays.asList(3, 11, 19, 27, 35, 43));
        int[] matches = new int[7];
        for (int draw = 0; draw < 300; draw++) {
            Collections.shuffle(balls, r);
            matches[(int) balls.stream().limit(6).filter(ticket::contains).count()]++;
        }
        BigInteger odds = BigInteger.ONE;
        for (int i = 1; i <= 6; i++) odds = odds.multiply(BigInteger.valueOf(50 - i)).divide(BigInteger.valueOf(i));
        System.out.println(Arrays.toString(matches) + " 1 in " + java.text.NumberFormat.getIntegerInstance().format(odds) + " " + ticket.first() + ".." + ticket.last());
    }
}
