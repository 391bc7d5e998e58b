//! The forms in which calls and types are described. Each gives both the code that runs and its `Shape`.
//!
//! A type's Kotlin name follows `as`.

/// Structs that Kotlin only receives. A field has the value of the struct's own, unless another is given.
macro_rules! outgoing {
    ($($rust:ty as $kotlin:literal |$it:ident| { $($field:ident $(: $value:expr)?),* $(,)? })*) => {$(
        impl $crate::wire::shape::Shaped for $rust {
            fn shape() -> $crate::Shape {
                let fields = vec![$(
                    $crate::Field::read_by(stringify!($field), |$it: Self| value_of!($it.$field $(, $value)?))
                ),*];
                $crate::Shape::Record($kotlin, fields)
            }
        }

        impl $crate::wire::Put for $rust {
            fn put(self, output: &mut Vec<u8>) {
                let $it = self;
                $($crate::wire::Put::put(value_of!($it.$field $(, $value)?), output);)*
            }
        }
    )*};
}

/// Structs that cross either way. Fields that Kotlin does not have come from what follows `..`.
macro_rules! records {
    ($($rust:ty as $kotlin:literal { $($field:ident),* $(, ..$rest:expr)? })*) => {$(
        outgoing! { $rust as $kotlin |it| { $($field),* } }

        impl $crate::wire::Take for $rust {
            fn take(input: &mut &[u8], _: &str) -> $crate::failure::Result<Self> {
                Ok(Self { $($field: $crate::wire::Take::take(input, stringify!($field))?,)* $(..$rest)? })
            }
        }
    )*};
}

/// Declares structs that exist only to cross.
macro_rules! structs {
    ($($(#[$meta:meta])* struct $name:ident as $kotlin:literal { $($field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$meta])*
        pub(crate) struct $name {
            $(pub(crate) $field: $type),*
        }

        records! { $name as $kotlin { $($field),* } }
    )*};
}

/// Enums, which Kotlin has as an `Enum` class or as a `Sealed` type. Every variant must be listed.
macro_rules! cases {
    ($($form:ident $rust:ty as $kotlin:literal {$(
        $case:ident $(($($item:ident: $item_type:ty),*))? $({ $($field:ident: $field_type:ty),* })?
    ),* $(,)?})*) => {$(const _: () = {
        use $crate::{Case, Shape, wire::{Put, Take, mismatch, shape::Shaped}};

        enum Number { $($case),* }

        impl Shaped for $rust {
            fn shape() -> Shape {
                Shape::$form($kotlin, vec![$(Case {
                    name: stringify!($case),
                    fields: vec![
                        $($($crate::Field::new::<$item_type>(stringify!($item))),*)?
                        $($($crate::Field::new::<$field_type>(stringify!($field))),*)?
                    ],
                }),*])
            }
        }

        impl Put for $rust {
            fn put(self, output: &mut Vec<u8>) {
                match self {$(
                    Self::$case $(($($item),*))? $({ $($field),* })? => {
                        (Number::$case as i32).put(output);
                        $($($item.put(output);)*)?
                        $($($field.put(output);)*)?
                    }
                )*}
            }
        }

        impl Take for $rust {
            fn take(input: &mut &[u8], name: &str) -> $crate::failure::Result<Self> {
                let number = i32::take(input, name)?;
                $(if number == Number::$case as i32 {
                    return Ok(Self::$case
                        $(($(<$item_type>::take(input, stringify!($item))?),*))?
                        $({ $($field: <$field_type>::take(input, stringify!($field))?),* })?
                    );
                })*
                Err(mismatch(name))
            }
        }
    };)*};
}

/// A module's calls, after the `Subject` that they all act on. A body may use `?`, and gives the bare result.
macro_rules! calls {
    (on $subject:ident: $subject_type:ty;
     $($(#[doc = $doc:literal])* fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block)*
    ) => {
        /// `None` if no call here has this name.
        pub(crate) fn find(name: &str) -> Option<$crate::calls::Run> {
            $(if name == stringify!($name) {
                return Some(|handle, input| {
                    let $subject = <$subject_type as $crate::calls::Subject>::find(handle)?;
                    $(let $parameter = <$type as $crate::wire::Take>::take(input, stringify!($parameter))?;)*
                    if !input.is_empty() {
                        return Err($crate::wire::mismatch(stringify!($name)));
                    }
                    Ok(<or_unit!($($result)?) as $crate::wire::Put>::into_wire($body))
                });
            })*
            None
        }

        /// The calls' signatures.
        #[allow(unreachable_pub, reason = "the hooks' are exported")]
        pub fn describe() -> Vec<$crate::Call> {
            vec![$($crate::Call {
                name: stringify!($name),
                parameters: vec![$($crate::Field::new::<$type>(stringify!($parameter))),*],
                result: <or_unit!($($result)?) as $crate::wire::shape::Shaped>::shape(),
            }),*]
        }
    };
}

macro_rules! or_unit {
    () => {
        ()
    };
    ($type:ty) => {
        $type
    };
}

macro_rules! value_of {
    ($it:ident.$field:ident) => {
        $it.$field
    };
    ($it:ident.$field:ident, $value:expr) => {
        $value
    };
}
