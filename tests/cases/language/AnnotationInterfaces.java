import java.lang.annotation.*;

/** Defaults of every kind, and the annotations that a later compilation reads from a class file. */
public class AnnotationInterfaces {
    @Retention(RetentionPolicy.SOURCE)
    @Target({ElementType.METHOD, ElementType.TYPE})
    @Repeatable(Notes.class)
    @interface Note {
        String by() default "me" + 1;
        long count() default 1;
        byte small() default 'a';
        float share() default 1 / 3f;
        boolean done() default !true;
        int[] one() default 7;
        String[] none() default {};
        Class<?> type() default int[].class;
        ElementType kind() default ElementType.FIELD;
        Deprecated nested() default @Deprecated(since = "9");
    }

    @Target(ElementType.METHOD)
    @interface Notes {
        Note[] value();
    }

    @Note
    @Note(count = 2)
    public static void main(String[] args) {
        System.out.println("annotated");
    }
}
