import java.util.*;
import java.util.function.IntBinaryOperator;

public class StackMachine {
    enum Op implements IntBinaryOperator {
        ADD("+", 1, Integer::sum), SUB("-", 1, (a, b) -> a - b), MUL("*", 2, Math::multiplyExact), DIV("/", 2, Math::floorDiv);

        private static final Map<String, Op> BY_SYMBOL = new HashMap<>();
        static { for (Op op : values()) BY_SYMBOL.put(op.symbol, op); }
        final String symbol; final int precedence; final IntBinaryOperator f;
        Op(String symbol, int precedence, IntBinaryOperator f) { this.symbol = symbol; this.precedence = precedence; this.f = f; }
        public int applyAsInt(int a, int b) { return f.applyAsInt(a, b); }
    }

    static int eval(String expr) {
        List<String> rpn = new ArrayList<>();
        Deque<String> ops = new ArrayDeque<>();
        for (String t : expr.replace(" ", "").split("(?<=[-+*/()])|(?=[-+*/()])")) {
            Op op = Op.BY_SYMBOL.get(t);
            if (op != null) {
                while (!ops.isEmpty() && !"(".equals(ops.peek()) && Op.BY_SYMBOL.get(ops.peek()).precedence >= op.precedence) rpn.add(ops.pop());
                ops.push(t);
            } else if (t.equals("(")) ops.push(t);
            else if (t.equals(")")) for (String o; !(o = ops.pop()).equals("("); ) rpn.add(o);
            else rpn.add(t);
        }
        rpn.addAll(ops);
        System.out.print(rpn + " ");
        Stack<Integer> stack = new Stack<>();
        for (String t : rpn) {
            if (t.matches("\\d+")) stack.push(new Integer(t));
            else { int b = stack.pop(); stack.push(Op.BY_SYMBOL.get(t).applyAsInt(stack.pop(), b)); }
        }
        return stack.peek();
    }

    public static void main(String[] args) {
        for (String e : new String[] {"3 + 4 * (2 - 9) / 5", "1 +", "2 / (1 - 1)", "1)", "99999 * 99999"}) {
            try { System.out.println(eval(e)); } catch (RuntimeException x) { System.out.println(x); }
        }
    }
}
