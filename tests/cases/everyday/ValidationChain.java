import java.util.*;
import java.util.function.*;

public class ValidationChain {
    static class ValidationException extends Exception {
        private final List<String> problems;
        ValidationException(List<String> problems) { super(problems.size() + " problem(s)", null, false, false); this.problems = problems; }
        @Override public String getMessage() { return super.getMessage() + ": " + String.join("; ", problems); }
    }

    static final class Validator<T> {
        private final List<Function<T, Optional<String>>> checks = new ArrayList<>();

        <F> Validator<T> check(Function<? super T, ? extends F> field, Predicate<? super F> ok, String message) {
            checks.add(t -> Optional.<F>ofNullable(field.apply(t)).filter(ok).isPresent() ? Optional.empty() : Optional.of(message));
            return this;
        }

        T validate(T t) throws ValidationException {
            List<String> problems = checks.stream().flatMap(c -> c.apply(t).stream()).toList();
            if (problems.isEmpty()) return t;
            throw new ValidationException(problems);
        }
    }

    record User(String name, Integer age, String email) {}

    public static void main(String[] args) {
        var v = new Validator<User>().check(User::name, n -> !n.isBlank(), "name missing").check(User::age, a -> a >= 18, "too young").check(User::email, e -> e.contains("@"), "bad email");
        for (User u : List.of(new User("Al", 30, "a@b"), new User(" ", null, "x"))) {
            try { System.out.println(v.validate(u)); } catch (ValidationException e) { System.out.println(e + " " + e.getStackTrace().length); }
        }
    }
}
