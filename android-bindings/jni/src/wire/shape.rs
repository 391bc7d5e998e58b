//! What Kotlin's side is generated from. None of it is left in the library that ships.

/// A type as Kotlin sees it. Names are relative to the package `dev.tactus`; records in `internal` are generated too.
#[derive(Debug, Clone)]
pub enum Shape {
    /// `Unit`, which takes no bytes.
    Nothing,
    /// A class, by its full name, that `Wire.kt` reads and writes.
    Plain(&'static str),
    /// A flag, and then the value if it is set.
    Optional(Box<Shape>),
    /// A count, and then the items.
    List(Box<Shape>),
    /// A class: its fields, in order.
    Record(&'static str, Vec<Field>),
    /// An enum class: the number of its constant.
    Enum(&'static str, Vec<Case>),
    /// A sealed type: the number of its case, and then that one's fields.
    Sealed(&'static str, Vec<Case>),
}

/// A property or a parameter.
#[derive(Debug, Clone)]
pub struct Field {
    /// In snake case.
    pub name: &'static str,
    /// Its type.
    pub shape: Shape,
}

/// One of the constants of an enum, or of the subtypes of a sealed type.
#[derive(Debug, Clone)]
pub struct Case {
    /// As the Rust variant has it.
    pub name: &'static str,
    /// None for a constant or an object.
    pub fields: Vec<Field>,
}

/// A function that Kotlin may call.
#[derive(Debug, Clone)]
pub struct Call {
    /// In snake case.
    pub name: &'static str,
    /// What it takes, in order.
    pub parameters: Vec<Field>,
    /// What it returns.
    pub result: Shape,
}

/// A type that crosses the bridge.
pub(crate) trait Shaped {
    fn shape() -> Shape;
}

impl Field {
    pub(crate) fn new<T: Shaped>(name: &'static str) -> Self {
        Self { name, shape: T::shape() }
    }

    /// Has the compiler find the field's type, from the way in which it is read.
    pub(crate) fn read_by<Owner, T: Shaped>(name: &'static str, _read: fn(Owner) -> T) -> Self {
        Self::new::<T>(name)
    }
}
