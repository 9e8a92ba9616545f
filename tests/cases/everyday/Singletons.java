import java.lang.annotation.*;
import java.util.*;
import java.util.function.Supplier;

public class Singletons {
    @Retention(RetentionPolicy.SOURCE) @Target({ElementType.TYPE, ElementType.METHOD})
    @interface Pattern { String value(); int since() default 1; }

    @Pattern("holder")
    static class Config {
        private static class Holder { static final Config INSTANCE = new Config(); }
        final Properties values = new Properties();
        private Config() { System.out.println("loading"); values.setProperty("retries", "3"); }
        static Config get() { return Holder.INSTANCE; }
    }

    interface Coffee { int cost(); String name(); }

    static Coffee with(Coffee base, String extra, int price) {
        class Decorated implements Coffee {
            public int cost() { return base.cost() + price; }
            public String name() { return base.name() + "+" + extra; }
        }
        return new Decorated();
    }

    private static final ThreadLocal<StringBuilder> BUFFER = ThreadLocal.withInitial(StringBuilder::new);

    public static void main(String[] args) {
        Supplier<Config> lazy = Config::get;
        System.out.println("start");
        System.out.println((lazy.get() == lazy.get()) + " " + Config.get().values + Config.get().values.getProperty("timeout", "none"));
        Coffee c = with(with(new Coffee() {
            public int cost() { return 200; }
            public String name() { return getClass().getName(); }
        }, "milk", 30), "syrup", 45);
        System.out.println(BUFFER.get().append(c.name()).append(' ').append(c.cost() / 100.0).append(' ').append(c.getClass().getName()));
        System.out.println(new Throwable().getStackTrace()[0].getMethodName() + ":" + Thread.currentThread().getStackTrace()[1].getLineNumber());
    }
}
