//! Erased types, method types and constant values.

use std::fmt;
use std::rc::Rc;

/// An identifier, a signature, or a class's internal name such as `java/util/Map$Entry`.
pub type Name = Rc<str>;

/// An erased type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    /// The type of `null`.
    Null,
    /// By internal name.
    Class(Name),
    /// By element type.
    Array(Rc<Type>),
}

/// Each primitive type with its keyword, its descriptor and its box.
const PRIMITIVES: [(Type, &str, char, &str); 9] = [
    (Type::Boolean, "boolean", 'Z', "java/lang/Boolean"),
    (Type::Byte, "byte", 'B', "java/lang/Byte"),
    (Type::Char, "char", 'C', "java/lang/Character"),
    (Type::Short, "short", 'S', "java/lang/Short"),
    (Type::Int, "int", 'I', "java/lang/Integer"),
    (Type::Long, "long", 'J', "java/lang/Long"),
    (Type::Float, "float", 'F', "java/lang/Float"),
    (Type::Double, "double", 'D', "java/lang/Double"),
    (Type::Void, "void", 'V', "java/lang/Void"),
];

impl Type {
    /// The class with this internal name.
    pub fn class(name: &str) -> Type {
        Type::Class(name.into())
    }

    /// `java.lang.Object`.
    pub fn object() -> Type {
        Type::class("java/lang/Object")
    }

    /// `java.lang.String`.
    pub fn string() -> Type {
        Type::class("java/lang/String")
    }

    /// An array of this type.
    pub fn array(self) -> Type {
        Type::Array(Rc::new(self))
    }

    /// Whether this is a class, an array or the type of `null`.
    pub fn is_reference(&self) -> bool {
        matches!(self, Type::Null | Type::Class(_) | Type::Array(_))
    }

    /// Whether this is one of the eight primitive types.
    pub fn is_primitive(&self) -> bool {
        !self.is_reference() && *self != Type::Void
    }

    /// Whether this is the class with this internal name.
    pub fn is_class(&self, name: &str) -> bool {
        matches!(self, Type::Class(own) if &**own == name)
    }

    /// The internal name, for a class.
    pub fn class_name(&self) -> Option<&Name> {
        if let Type::Class(name) = self { Some(name) } else { None }
    }

    /// The element type, for an array.
    pub fn element(&self) -> Option<&Type> {
        if let Type::Array(element) = self { Some(element) } else { None }
    }

    fn primitive_row(&self) -> Option<(&'static str, char, &'static str)> {
        PRIMITIVES.into_iter().find(|row| row.0 == *self).map(|(_, keyword, letter, class)| (keyword, letter, class))
    }

    /// The keyword, for a primitive type or `void`.
    pub fn keyword(&self) -> Option<&'static str> {
        self.primitive_row().map(|row| row.0)
    }

    /// The box of a primitive type or of `void`. Any other type stays as it is.
    pub fn boxed(&self) -> Type {
        self.primitive_row().map_or_else(|| self.clone(), |row| Type::class(row.2))
    }

    /// The primitive type that a box holds. Any other type stays as it is.
    pub fn unboxed(&self) -> Type {
        let Type::Class(name) = self else { return self.clone() };
        let found = PRIMITIVES.into_iter().take(8).find(|row| row.3 == &**name);
        found.map_or_else(|| self.clone(), |row| row.0)
    }

    /// How many slots a value takes in a frame.
    pub fn width(&self) -> u32 {
        match self {
            Type::Void => 0,
            Type::Long | Type::Double => 2,
            _ => 1,
        }
    }

    /// How a class constant names it: a class by its internal name, an array by its descriptor.
    pub fn pool_name(&self) -> Name {
        self.class_name().cloned().unwrap_or_else(|| self.descriptor().into())
    }

    /// The field descriptor.
    pub fn descriptor(&self) -> String {
        let mut text = String::new();
        self.write_descriptor(&mut text);
        text
    }

    fn write_descriptor(&self, text: &mut String) {
        match self {
            Type::Class(name) => text.extend(["L", name, ";"]),
            Type::Null => text.push_str("Ljava/lang/Object;"),
            Type::Array(element) => {
                text.push('[');
                element.write_descriptor(text);
            }
            primitive => text.extend(primitive.primitive_row().map(|row| row.1)),
        }
    }
}

/// Prints as in messages: classes by their simple names.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Class(name) => f.write_str(name.rsplit(['/', '$']).next().unwrap_or(name)),
            Type::Array(element) => write!(f, "{element}[]"),
            other => f.write_str(other.keyword().unwrap_or("<null>")),
        }
    }
}

/// The erased parameter and result types of a method.
///
/// A constructor's type has only the parameters written in source, even when it was read from a class file: no outer
/// instance, no enum name and ordinal, no captured variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodType {
    pub params: Vec<Type>,
    pub result: Type,
}

impl MethodType {
    /// The method descriptor.
    pub fn descriptor(&self) -> String {
        let mut text = String::from("(");
        self.params.iter().for_each(|param| param.write_descriptor(&mut text));
        text.push(')');
        self.result.write_descriptor(&mut text);
        text
    }
}

/// The value of a constant expression. Its type is that of the expression that holds it.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// Also a `boolean` (0 or 1), a `byte`, a `char` or a `short`.
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16 code units.
    String(Rc<[u16]>),
}

impl Constant {
    /// The entry that holds the number, or the text of the string.
    pub fn in_pool(&self) -> bytecode::Constant {
        // Java has one NaN in constants, whatever sign and payload the arithmetic that folded it gave.
        match *self {
            Constant::Int(value) => bytecode::Constant::Integer(value),
            Constant::Long(value) => bytecode::Constant::Long(value),
            Constant::Float(value) => {
                bytecode::Constant::Float(if value.is_nan() { 0x7fc << 20 } else { value.to_bits() })
            }
            Constant::Double(value) => {
                bytecode::Constant::Double(if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() })
            }
            Constant::String(ref units) => bytecode::Constant::text(units),
        }
    }

    /// The string constant with this text.
    pub fn string(text: &str) -> Constant {
        Constant::String(text.encode_utf16().collect())
    }

    /// The string that concatenation makes of a constant of type `ty`.
    pub fn text(&self, ty: &Type) -> Rc<[u16]> {
        let text = match *self {
            Constant::String(ref units) => return units.clone(),
            Constant::Int(unit) if *ty == Type::Char => return Rc::new([unit as u16]),
            Constant::Int(truth) if *ty == Type::Boolean => (truth != 0).to_string(),
            Constant::Int(value) => value.to_string(),
            Constant::Long(value) => value.to_string(),
            Constant::Float(value) => bytecode::java_number_text(value),
            Constant::Double(value) => bytecode::java_number_text(value),
        };
        text.encode_utf16().collect()
    }

    /// The value after a cast to a numeric type. Any other cast leaves it as it is.
    pub fn converted(&self, to: &Type) -> Constant {
        // Rust's casts from floating point saturate and send NaN to 0, as Java's do.
        let (int, long, float, double) = match *self {
            Constant::Int(value) => (value, value.into(), value as f32, value.into()),
            Constant::Long(value) => (value as i32, value, value as f32, value as f64),
            Constant::Float(value) => (value as i32, value as i64, value, value.into()),
            Constant::Double(value) => (value as i32, value as i64, value as f32, value),
            Constant::String(_) => return self.clone(),
        };
        match to {
            Type::Byte => Constant::Int((int as i8).into()),
            Type::Char => Constant::Int((int as u16).into()),
            Type::Short => Constant::Int((int as i16).into()),
            Type::Int => Constant::Int(int),
            Type::Long => Constant::Long(long),
            Type::Float => Constant::Float(float),
            Type::Double => Constant::Double(double),
            _ => self.clone(),
        }
    }
}
