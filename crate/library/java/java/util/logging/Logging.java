package java.util.logging;

import java.text.MessageFormat;

//# file Level
public class Level {
    //# each NAME:value in OFF:Integer.MAX_VALUE SEVERE:1000 WARNING:900 INFO:800 CONFIG:700 FINE:500 FINER:400
    //# and FINEST:300
    //# and ALL:Integer.MIN_VALUE
    public static final Level $NAME$ = new Level("$NAME$", $value$);
    //# end

    private final String name;
    private final int value;

    protected Level(String name, int value) {
        this.name = name;
        this.value = value;
    }

    public String getName() { return name; }
    public final int intValue() { return value; }
    public final String toString() { return name; }
}
//# file Logger
/** Writes to standard error, like the JDK's default handler, but without its line of time and place. */
public class Logger {
    private final String name;
    private Level level = Level.INFO;

    private Logger(String name) { this.name = name; }

    public static Logger getLogger(String name) { return new Logger(name); }
    public static final Logger getGlobal() { return getLogger("global"); }
    public String getName() { return name; }
    public void setLevel(Level level) { this.level = level; }
    public boolean isLoggable(Level level) { return level.intValue() >= this.level.intValue(); }
    //# each name:NAME in severe:SEVERE warning:WARNING info:INFO config:CONFIG fine:FINE finer:FINER finest:FINEST
    public void $name$(String message) { log(Level.$NAME$, message); }
    //# end
    public void log(Level level, String pattern, Object argument) { log(level, pattern, new Object[] {argument}); }
    public void log(Level level, String pattern, Object[] args) { log(level, MessageFormat.format(pattern, args)); }
    public void log(Level level, String message) { log(level, message, (Throwable) null); }

    public void log(Level level, String message, Throwable thrown) {
        if (!isLoggable(level) || level.intValue() < Level.INFO.intValue()) return;
        System.err.println(level + ": " + message);
        if (thrown != null) thrown.printStackTrace();
    }
}
