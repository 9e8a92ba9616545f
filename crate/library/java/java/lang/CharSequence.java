package java.lang;

import java.util.Arrays;
import java.util.stream.IntStream;

public interface CharSequence {
    int length();
    char charAt(int index);
    CharSequence subSequence(int start, int end);
    String toString();
    default boolean isEmpty() { return length() == 0; }
    default IntStream chars() { return IntStream.range(0, length()).map(this::charAt); }

    default IntStream codePoints() {
        int[] points = new int[length()];
        int count = 0;
        for (int i = 0; i < length(); i += Character.charCount(points[count++])) {
            points[count] = Character.codePointAt(this, i);
        }
        return Arrays.stream(points, 0, count);
    }

    static int compare(CharSequence a, CharSequence b) { return a.toString().compareTo(b.toString()); }
}
