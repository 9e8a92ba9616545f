package java.lang.annotation;

//# file Annotation
public interface Annotation {
    Class<? extends Annotation> annotationType();
}
//# each Name in Documented Inherited
//# file $Name$
@Target(ElementType.ANNOTATION_TYPE)
public @interface $Name$ {}
//# end
//# file Retention
@Target(ElementType.ANNOTATION_TYPE)
public @interface Retention {
    RetentionPolicy value();
}
//# file Target
@Target(ElementType.ANNOTATION_TYPE)
public @interface Target {
    ElementType[] value();
}
//# file Repeatable
@Target(ElementType.ANNOTATION_TYPE)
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
