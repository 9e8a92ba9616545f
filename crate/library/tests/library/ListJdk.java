import java.lang.invoke.MethodType;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/** Prints a line for each public class of the running JDK: its name, then every member that a program can use. */
class ListJdk {
    public static void main(String[] args) throws Exception {
        FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
        for (Module module : ModuleLayer.boot().modules()) {
            for (ModuleDescriptor.Exports export : module.getDescriptor().exports()) {
                if (export.isQualified()) continue;
                Path folder = image.getPath("/modules", module.getName(), export.source().replace('.', '/'));
                try (Stream<Path> files = Files.list(folder)) {
                    for (Path file : files.toList()) {
                        String name = file.getFileName().toString();
                        if (name.endsWith(".class")) print(module, export.source() + "." + name.replace(".class", ""));
                    }
                }
            }
        }
    }

    static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    static void print(Module module, String name) {
        Class<?> type = Class.forName(module, name);
        if (type == null) return;
        for (Class<?> outer = type; outer != null; outer = outer.getDeclaringClass()) {
            if (!isVisible(outer.getModifiers())) return;
        }
        Set<String> members = new TreeSet<>();
        if (name.startsWith("java.util.") || module == Object.class.getModule()) collect(type, true, members);
        System.out.println((name.replace('.', '/') + " " + String.join(" ", members)).strip());
    }

    /** A bridge method is marked with a leading tilde: class files may name it, but source cannot. */
    static void collect(Class<?> type, boolean own, Set<String> members) {
        for (Constructor<?> constructor : own ? type.getDeclaredConstructors() : new Constructor<?>[0]) {
            if (isVisible(constructor.getModifiers())) members.add("<init>" + descriptor(void.class, constructor));
        }
        for (Method method : type.getDeclaredMethods()) {
            boolean inherited = own || !type.isInterface() || !Modifier.isStatic(method.getModifiers());
            if (inherited && isVisible(method.getModifiers())) {
                members.add((method.isBridge() ? "~" : "") + method.getName() + descriptor(method.getReturnType(), method));
            }
        }
        for (Field field : type.getDeclaredFields()) {
            if (isVisible(field.getModifiers())) members.add(field.getName() + ":" + field.getType().descriptorString());
        }
        if (type.getSuperclass() != null) collect(type.getSuperclass(), false, members);
        for (Class<?> parent : type.getInterfaces()) collect(parent, false, members);
    }

    static String descriptor(Class<?> result, Executable executable) {
        return MethodType.methodType(result, executable.getParameterTypes()).toMethodDescriptorString();
    }
}
