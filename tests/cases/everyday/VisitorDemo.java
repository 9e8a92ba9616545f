import java.util.*;

public class VisitorDemo {
    interface Visitor<R> { R file(FileNode f); R folder(Folder d); }

    static abstract class Node {
        final String name;
        Node(String name) { this.name = Objects.requireNonNull(name, () -> "name of " + getClass().getSimpleName()); }
        abstract <R> R accept(Visitor<R> v);
    }

    static class FileNode extends Node {
        final long bytes;
        FileNode(String name, long bytes) { super(name); this.bytes = bytes; }
        <R> R accept(Visitor<R> v) { return v.file(this); }
    }

    static class Folder extends Node {
        final List<Node> children;
        Folder(String name, Node... children) { super(name); this.children = List.of(children); }
        <R> R accept(Visitor<R> v) { return v.folder(this); }
    }

    static String human(long bytes) {
        int unit = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format("%.1f %sB", (double) bytes / (1L << unit * 10), " KMGT".charAt(unit));
    }

    public static void main(String[] args) {
        Node root = new Folder("/", new FileNode("a.txt", 1536), new Folder("video", new FileNode("b.mp4", 3_500_000_000L)));
        long size = root.accept(new Visitor<Long>() {
            public Long file(FileNode f) { System.out.println(f.name.substring(f.name.lastIndexOf('.') + 1) + " " + human(f.bytes)); return f.bytes; }
            public Long folder(Folder d) { return d.children.stream().mapToLong(c -> c.accept(this)).sum(); }
        });
        System.out.println(human(size));
        try { new FileNode(null, 0); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
    }
}
