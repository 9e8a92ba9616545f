import java.util.*;

public class UndoRedo {
    interface Command { void apply(); void undo(); }

    private final StringBuilder text = new StringBuilder();
    private final Deque<Command> done = new LinkedList<>(), undone = new LinkedList<>();

    class Insert implements Command {
        final int at; final String s;
        Insert(int at, String s) { this.at = at; this.s = s; }
        public void apply() { text.insert(at, s); }
        public void undo() { UndoRedo.this.text.delete(at, at + s.length()); }
    }

    void run(Command c) { c.apply(); done.push(c); undone.clear(); }

    public static void main(String[] args) {
        UndoRedo ed = new UndoRedo();
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String[] p = in.nextLine().split(" ", 3);
            try {
                switch (p[0]) {
                    case "ins" -> ed.run(ed.new Insert(Integer.parseInt(p[1]), p[2]));
                    case "undo" -> { Command c = ed.done.pop(); c.undo(); ed.undone.push(c); }
                    case "redo" -> { Command c = ed.undone.pop(); c.apply(); ed.done.push(c); }
                    default -> throw new UnsupportedOperationException(p[0]);
                }
                System.out.println("[" + ed.text + "]");
            } catch (RuntimeException e) {
                System.out.println("error: " + e);
            }
        }
    }
}
