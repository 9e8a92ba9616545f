import java.util.*;

public class PlaylistShuffle {
    static class Song {
        String title; int seconds;
        Song(String title, int seconds) { this.title = title; this.seconds = seconds; }
        public String toString() { return title + " (" + seconds / 60 + ":" + (seconds % 60 < 10 ? "0" : "") + seconds % 60 + ")"; }
    }

    public static void main(String[] args) {
        LinkedList<Song> list = new LinkedList<>();
        for (String t : "Intro,Blue,Rain,Echo,Outro".split(",")) list.add(new Song(t, Math.abs(t.hashCode()) % 300));
        ListIterator<Song> it = list.listIterator();
        for (char c : "nnpnrnnnpp".toCharArray()) {
            if (c == 'n') System.out.println(it.hasNext() ? "play " + it.next() : "end");
            if (c == 'p') System.out.println("back " + it.previous());
            if (c == 'r') it.remove();
        }
        Collections.rotate(list, -1);
        list.descendingIterator().forEachRemaining(s -> System.out.print(s.title + " "));
        list.addFirst(list.pollLast());
        try { it.next(); } catch (ConcurrentModificationException e) { System.out.println(e + " " + list); }
    }
}
