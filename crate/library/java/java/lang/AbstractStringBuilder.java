package java.lang;

import jdk.internal.misc.Errors;

abstract class AbstractStringBuilder implements Appendable, CharSequence {
    char[] value;
    int count;

    final void grow(int needed) {
        if (needed < 0) throw new OutOfMemoryError("Required length exceeds implementation limit");
        int doubled = value.length * 2 + 2;
        char[] larger = new char[doubled > needed ? doubled : needed];
        System.arraycopy(value, 0, larger, 0, count);
        value = larger;
    }

    final void checkIndex(int index) {
        if (index < 0 || index >= count) throw Errors.stringIndex(index, count);
    }

    final void splice(int start, int end, String text) {
        if (end > count) end = count;
        String.checkRange(start, end, count);
        int length = text.length(), total = count - (end - start) + length;
        ensureCapacity(total);
        System.arraycopy(value, end, value, start + length, count - end);
        System.arraycopy(text.value, 0, value, start, length);
        count = total;
    }

    final void reverseCodePoints() {
        for (int i = 0, j = count - 1; i < j; i++, j--) swap(i, j);
        for (int i = 0; i < count - 1; i++) {
            if (value[i] >= '\udc00' && Character.isSurrogatePair(value[i + 1], value[i])) swap(i, ++i);
        }
    }

    private void swap(int i, int j) {
        char c = value[i];
        value[i] = value[j];
        value[j] = c;
    }

    public int length() { return count; }
    public int capacity() { return value.length; }
    public void trimToSize() { value = toString().value; }

    public void ensureCapacity(int capacity) {
        if (capacity > value.length) grow(capacity);
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        ensureCapacity(length);
        while (count < length) value[count++] = 0;
        count = length;
    }

    public char charAt(int index) {
        checkIndex(index);
        return value[index];
    }

    public void setCharAt(int index, char c) {
        checkIndex(index);
        value[index] = c;
    }

    public String substring(int start, int end) {
        String.checkRange(start, end, count);
        return new String(value, start, end - start);
    }

    public String substring(int start) { return substring(start, count); }
    public CharSequence subSequence(int start, int end) { return substring(start, end); }
    public void getChars(int start, int end, char[] target, int at) { toString().getChars(start, end, target, at); }
    public int codePointAt(int index) { return Character.codePointAt(this, index); }
    public int codePointBefore(int index) { return Character.codePointBefore(this, index); }
    public int codePointCount(int start, int end) { return toString().codePointCount(start, end); }
    public int indexOf(String text) { return indexOf(text, 0); }
    public int indexOf(String text, int from) { return String.search(value, count, text, from); }
    public int lastIndexOf(String text) { return lastIndexOf(text, count); }
    public int lastIndexOf(String text, int from) { return toString().lastIndexOf(text, from); }
}
