import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs the program in each given folder, whose main class is named as the folder, and writes its output there. */
class RunAll {
    public static void main(String[] folders) throws Exception {
        for (String name : folders) {
            Path folder = Path.of(name);
            try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
                    var out = new PrintStream(folder.resolve("out").toFile(), "UTF-8")) {
                System.setOut(out);
                loader.setDefaultAssertionStatus(name.endsWith("Assertions"));
                run(loader.loadClass(folder.getFileName().toString()));
            }
        }
    }

    static void run(Class<?> program) throws Exception {
        for (Method main : program.getDeclaredMethods()) {
            if (main.getName().equals("main")) {
                Object instance = null;
                if (!Modifier.isStatic(main.getModifiers())) {
                    var constructor = program.getDeclaredConstructor();
                    constructor.setAccessible(true);
                    instance = constructor.newInstance();
                }
                main.setAccessible(true);
                main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
            }
        }
    }
}
