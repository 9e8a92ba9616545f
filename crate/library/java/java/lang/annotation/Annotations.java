package java.lang.annotation;

//# file Annotation
public interface Annotation {
    Class<? extends Annotation> annotationType();
}
//# each Name in Documented Inherited
//# file $Name$
public @interface $Name$ {}
//# end
//# file Retention
public @interface Retention {
    RetentionPolicy value();
}
//# file Target
public @interface Target {
    ElementType[] value();
}
//# file Repeatable
public @interface Repeatable {
    Class<? extends Annotation> value();
}
//# file RetentionPolicy
public enum RetentionPolicy { SOURCE, CLASS, RUNTIME }
//# file ElementType
public enum ElementType {
    TYPE, FIELD, METHOD, PARAMETER, CONSTRUCTOR, LOCAL_VARIABLE, ANNOTATION_TYPE, PACKAGE, TYPE_PARAMETER, TYPE_USE,
    MODULE, RECORD_COMPONENT
}
