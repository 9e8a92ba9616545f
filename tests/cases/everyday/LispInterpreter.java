import java.util.*;
import java.util.function.Function;

public class LispInterpreter {
    static class Env extends HashMap<String, Object> {
        final Env outer;
        Env(Env outer) { this.outer = outer; }
        Object lookup(String s) {
            if (containsKey(s)) return get(s);
            if (outer == null) throw new RuntimeException("unbound " + s);
            return outer.lookup(s);
        }
    }

    static Object read(Deque<String> t) {
        String s = t.poll();
        if (!s.equals("(")) return s.matches("-?\\d+") ? (Object) Long.parseLong(s) : s;
        List<Object> l = new ArrayList<>();
        while (!t.peek().equals(")")) l.add(read(t));
        t.poll();
        return l;
    }

    @SuppressWarnings("unchecked")
    static Object eval(Object x, Env env) {
        if (x instanceof String s) return env.lookup(s);
        if (!(x instanceof List<?> l)) return x;
        if ("if".equals(l.get(0))) return eval(l.get((Boolean) eval(l.get(1), env) ? 2 : 3), env);
        if ("def".equals(l.get(0))) return env.put((String) l.get(1), eval(l.get(2), env));
        if ("fn".equals(l.get(0))) return (Function<List<Object>, Object>) a -> { Env e = new Env(env); e.put((String) l.get(1), a.get(0)); return eval(l.get(2), e); };
        List<Object> v = l.stream().map(e -> eval(e, env)).toList();
        return ((Function<List<Object>, Object>) v.get(0)).apply(v.subList(1, v.size()));
    }

    public static void main(String[] args) {
        Env env = new Env(null);
        Map<String, Function<List<Object>, Object>> builtins = Map.of("*", a -> (long) a.get(0) * (long) a.get(1), "-", a -> (Long) a.get(0) - (Long) a.get(1), "=", a -> a.get(0).equals(a.get(1)));
        env.putAll(builtins);
        for (String src : List.of("(def fact (fn n (if (= n 0) 1 (* n (fact (- n 1))))))", "(fact 20)", "(fact y)", "(fact")) {
            try {
                System.out.println(eval(read(new ArrayDeque<>(List.of(src.replace("(", " ( ").replace(")", " ) ").trim().split("\\s+")))), env));
            } catch (RuntimeException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
