package java.lang;

import java.io.Serializable;

// One text serves both classes. StringBuffer differs only in holding its lock.
//# each Name:lock in StringBuilder: StringBuffer:synchronized
//# file $Name$
public final class $Name$ extends AbstractStringBuilder implements Serializable, Comparable<$Name$> {
    public $Name$() { value = new char[16]; }
    public $Name$(int capacity) { value = new char[capacity]; }
    public $Name$(CharSequence text) { this(text.toString()); }

    public $Name$(String str) {
        value = new char[str.length() + 16];
        append(str);
    }

    public $lock$ $Name$ append(String text) {
        char[] chars = (text == null ? "null" : text).value;
        int end = count + chars.length;
        if (end - value.length > 0) grow(end);
        System.arraycopy(chars, 0, value, count, chars.length);
        count = end;
        return this;
    }

    public $lock$ $Name$ append(char c) {
        if (count == value.length) grow(count + 1);
        value[count++] = c;
        return this;
    }

    public $lock$ $Name$ append(char[] chars, int offset, int length) {
        ensureCapacity(count + length);
        System.arraycopy(chars, offset, value, count, length);
        count += length;
        return this;
    }

    public $Name$ append(CharSequence text, int start, int end) {
        return append((text == null ? "null" : text).subSequence(start, end));
    }

    public $Name$ append(StringBuffer text) { return append(String.valueOf(text)); }
    //# each t in Object CharSequence char[] boolean int long float double
    public $Name$ append($t$ x) { return append(String.valueOf(x)); }
    public $Name$ insert(int at, $t$ x) { return insert(at, String.valueOf(x)); }
    //# end
    public $Name$ insert(int at, char c) { return insert(at, String.valueOf(c)); }

    public $Name$ insert(int at, char[] chars, int offset, int length) {
        return insert(at, new String(chars, offset, length));
    }

    public $Name$ appendCodePoint(int codePoint) { return append(Character.toChars(codePoint)); }
    public $Name$ repeat(int codePoint, int times) { return append(Character.toString(codePoint).repeat(times)); }
    public $Name$ repeat(CharSequence text, int times) { return append(String.valueOf(text).repeat(times)); }
    public $Name$ delete(int start, int end) { return replace(start, end, ""); }

    public $lock$ $Name$ insert(int at, String text) {
        String.checkRange(at, count, count);
        return replace(at, at, String.valueOf(text));
    }

    public $lock$ $Name$ deleteCharAt(int index) {
        checkIndex(index);
        return replace(index, index + 1, "");
    }

    public $lock$ $Name$ replace(int start, int end, String text) {
        splice(start, end, text);
        return this;
    }

    public $lock$ $Name$ reverse() {
        reverseCodePoints();
        return this;
    }

    public int compareTo($Name$ other) { return toString().compareTo(other.toString()); }
    public String toString() { return new String(value, 0, count); }
}
//# end
