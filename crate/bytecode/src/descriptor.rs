//! Field and method descriptors.

/// The types that the operand stack tells apart.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Ref,
}

impl Kind {
    /// Slots in the locals or on the stack: 1 or 2.
    pub const fn slots(self) -> u16 {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }
}

/// The types that fields and array elements tell apart.
#[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BasicType {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Ref,
}

impl BasicType {
    /// The type of a field descriptor, from its first character. Anything but a primitive is `Ref`.
    pub fn of(descriptor: &str) -> Self {
        match descriptor.as_bytes().first() {
            Some(b'Z') => Self::Boolean,
            Some(b'B') => Self::Byte,
            Some(b'C') => Self::Char,
            Some(b'S') => Self::Short,
            Some(b'I') => Self::Int,
            Some(b'J') => Self::Long,
            Some(b'F') => Self::Float,
            Some(b'D') => Self::Double,
            _ => Self::Ref,
        }
    }

    pub const fn kind(self) -> Kind {
        match self {
            Self::Boolean | Self::Byte | Self::Char | Self::Short | Self::Int => Kind::Int,
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
            Self::Ref => Kind::Ref,
        }
    }

    /// Bytes in the heap, where references are compressed.
    pub const fn size(self) -> u32 {
        match self {
            Self::Boolean | Self::Byte => 1,
            Self::Char | Self::Short => 2,
            Self::Int | Self::Float | Self::Ref => 4,
            Self::Long | Self::Double => 8,
        }
    }

    /// Its descriptor, with `Object` for any reference.
    pub const fn descriptor(self) -> &'static str {
        ["Z", "B", "C", "S", "I", "J", "F", "D", "Ljava/lang/Object;"][self as usize]
    }

    /// Its Java keyword, or `object`.
    pub const fn name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "object"][self as usize]
    }
}

/// A method descriptor split into field descriptors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodDescriptor<'a> {
    pub parameters: Vec<&'a str>,
    /// `None` for `void`.
    pub result: Option<&'a str>,
}

impl<'a> MethodDescriptor<'a> {
    /// `None` if `text` is malformed. Reading a class file checks its members' descriptors.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut rest = text.strip_prefix('(')?;
        let mut parameters = Vec::new();
        while !rest.starts_with(')') {
            let (parameter, tail) = split_field(rest)?;
            parameters.push(parameter);
            rest = tail;
        }
        match &rest[1..] {
            "V" => Some(Self { parameters, result: None }),
            result => is_field(result).then_some(Self { parameters, result: Some(result) }),
        }
    }

    pub fn parameter_kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + '_ {
        self.parameters.iter().map(|parameter| BasicType::of(parameter).kind())
    }

    /// Slots that the parameters take, without a receiver.
    pub fn parameter_slots(&self) -> u16 {
        self.parameter_kinds().fold(0, |sum, kind| sum.saturating_add(kind.slots()))
    }

    pub fn result_kind(&self) -> Option<Kind> {
        self.result.map(|result| BasicType::of(result).kind())
    }
}

/// Splits off the field descriptor at the start of `text`.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let dimensions = text.bytes().take_while(|&byte| byte == b'[').count();
    let length = match text.as_bytes().get(dimensions)? {
        b'Z' | b'B' | b'C' | b'S' | b'I' | b'J' | b'F' | b'D' => 1,
        b'L' => text[dimensions..].find(';').filter(|&end| end > 1)? + 1,
        _ => return None,
    };
    (dimensions <= 255).then(|| text.split_at(dimensions + length))
}

/// Whether `text` is one field descriptor.
pub fn is_field(text: &str) -> bool {
    split_field(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// The class that a reference descriptor names, as a class constant spells it: `java/lang/String` or `[I`.
pub fn class_name(descriptor: &str) -> Option<&str> {
    if descriptor.starts_with('[') { Some(descriptor) } else { descriptor.strip_prefix('L')?.strip_suffix(';') }
}

/// The descriptor of a class, the inverse of [`class_name`].
pub fn of_class(name: &str) -> String {
    if name.starts_with('[') { name.to_owned() } else { format!("L{name};") }
}

/// A field descriptor as Java spells it: `int[]`, `java.lang.String`.
pub fn java_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match (element, class_name(element)) {
        ("V", _) => "void".to_owned(),
        (_, Some(class)) => class.replace('/', "."),
        (_, None) => BasicType::of(element).name().to_owned(),
    };
    name + &"[]".repeat(descriptor.len() - element.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_methods() {
        let parsed = MethodDescriptor::parse("(J[[ILa/B;)D").unwrap();
        assert_eq!((parsed.parameter_slots(), parsed.result_kind()), (4, Some(Kind::Double)));
        assert_eq!(parsed.parameters.iter().map(|p| java_name(p)).collect::<Vec<_>>(), ["long", "int[][]", "a.B"]);
    }

    #[test]
    fn refuses_malformed_methods() {
        for text in ["", "(", "()", "(V)V", "(L;)V", "(La)V", "()II", "([)V", "(é)V"] {
            assert_eq!(MethodDescriptor::parse(text), None, "{text}");
        }
    }
}
