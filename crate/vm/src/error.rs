//! What can go wrong: an exception for the program to catch, or an error that ends the run.

use std::fmt;

use crate::Handle;

/// The result of anything that the VM does on a program's behalf.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the VM could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The interpreter throws this at the bytecode that caused it.
    #[error("{0}")]
    Exception(Exception),
    /// The program uses a class or member of the JDK that the class library lacks.
    #[error("{0} is not in deoptscope's class library")]
    NotInLibrary(String),
    /// A class file is malformed, fails verification or uses something that javac does not emit.
    #[error("class {class}: {cause}")]
    BadClass {
        /// Its name, with dots.
        class: String,
        /// What is wrong.
        cause: String,
    },
    /// The class to start has no method that `java` would call.
    #[error("class {0} has no main method; declare `public static void main(String[] args)` or `void main()`")]
    NoMain(String),
    /// The program needs more of something than the VM provides.
    #[error("the program needs more than {limit} {what}, which is the limit")]
    Limit {
        /// What ran out, in the plural.
        what: &'static str,
        /// How many there are.
        limit: u64,
    },
    /// A frame or object holds what no Java program can put there.
    #[error("{0}")]
    Damaged(String),
    /// Another error, with the frames that met it.
    #[error("{cause}\n{place}")]
    At {
        cause: Box<Error>,
        /// The youngest frames, as lines of a stack trace.
        place: String,
    },
    /// No thread can ever run again.
    #[error("deadlock: every thread waits for a lock or a notification\n{0}")]
    Deadlock(String),
}

/// A Java exception that has not been allocated yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// The internal name of its class.
    pub class: &'static str,
    /// Its detail message.
    pub message: Option<String>,
    pub(crate) cause: Option<Handle>,
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class.replace('/', "."))?;
        self.message.iter().try_for_each(|message| write!(f, ": {message}"))
    }
}

/// An [`Error::Exception`] of a class in `java.lang`, with a formatted message or none.
macro_rules! exception {
    ($class:ident) => {
        $crate::error::exception!(@ $class, None)
    };
    ($class:ident, $($message:tt)+) => {
        $crate::error::exception!(@ $class, Some(format!($($message)+)))
    };
    (@ $class:ident, $message:expr) => {
        $crate::Error::Exception($crate::Exception { class: concat!("java/lang/", stringify!($class)), message: $message, cause: None })
    };
}
pub(crate) use exception;
