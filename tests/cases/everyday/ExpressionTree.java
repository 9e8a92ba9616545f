import java.util.*;

public class ExpressionTree {
    sealed interface Expr permits Num, Var, Add, Mul {}
    record Num(double value) implements Expr {}
    record Var(String name) implements Expr {}
    record Add(Expr left, Expr right) implements Expr {}
    record Mul(Expr left, Expr right) implements Expr {}

    static Expr derive(Expr e) {
        return switch (e) {
            case Num n -> new Num(0);
            case Var(String name) -> new Num(name.equals("x") ? 1 : 0);
            case Add(var l, var r) -> new Add(derive(l), derive(r));
            case Mul(var l, var r) -> new Add(new Mul(derive(l), r), new Mul(l, derive(r)));
        };
    }

    static Expr simplify(Expr e) {
        if (e instanceof Add(Expr l, Expr r)) e = new Add(simplify(l), simplify(r));
        if (e instanceof Mul m) e = new Mul(simplify(m.left()), simplify(m.right()));
        return switch (e) {
            case Add(Num(double a), Num(double b)) -> new Num(a + b);
            case Add(Num(double a), Expr r) when a == 0 -> r;
            case Mul(Num n, Expr r) when n.value() == 0 -> n;
            case Mul(Num n, Expr r) when n.value() == 1 -> r;
            case Mul(Expr l, Num n) when n.value() == 1 -> l;
            default -> e;
        };
    }

    public static void main(String[] args) {
        Expr f = new Add(new Mul(new Var("x"), new Var("x")), new Mul(new Num(3), new Var("x")));
        System.out.println(simplify(derive(f)));
        System.out.println(f.equals(simplify(f)) + " " + new HashSet<>(List.of(f, simplify(f))).size() + " " + new Var("x").hashCode());
    }
}
