package java.lang;

import java.io.Serializable;

public final class StackTraceElement implements Serializable {
    private final String className, methodName, fileName;
    private final int line;

    public StackTraceElement(String className, String methodName, String fileName, int line) {
        this.className = className;
        this.methodName = methodName;
        this.fileName = fileName;
        this.line = line;
    }

    public String getClassName() { return className; }
    public String getMethodName() { return methodName; }
    public String getFileName() { return fileName; }
    public int getLineNumber() { return line; }
    public boolean isNativeMethod() { return line == -2; }
    public int hashCode() { return toString().hashCode(); }

    public boolean equals(Object other) {
        return other instanceof StackTraceElement && toString().equals(other.toString());
    }

    public String toString() {
        String module = className.startsWith("java.") || className.startsWith("jdk.") ? "java.base/" : "";
        String place = isNativeMethod() ? "Native Method"
                : fileName == null ? "Unknown Source" : line < 0 ? fileName : fileName + ":" + line;
        return module + className + "." + methodName + "(" + place + ")";
    }
}
