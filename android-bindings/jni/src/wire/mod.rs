//! How values cross the bridge: as Java's `DataOutput` writes them, field after field, without names or defaults.
//!
//! Both sides come from one description, so a field that is missing or unknown is an error at compile time. Bytes that
//! are missing or left over are one at run time.

#[macro_use]
mod macros;
pub(crate) mod shape;

use std::{fs::File, os::fd::BorrowedFd, path::PathBuf};

use jiff::civil::Date;
use tactus_types::Moment;

use self::shape::{Shape, Shaped};
use crate::failure::{Failure, Result};

/// A type that Kotlin receives.
pub(crate) trait Put: Shaped + Sized {
    fn put(self, output: &mut Vec<u8>);

    fn into_wire(self) -> Vec<u8> {
        let mut output = Vec::new();
        self.put(&mut output);
        output
    }
}

/// A type that Kotlin sends.
pub(crate) trait Take: Shaped + Sized {
    /// `name` is that of the field or the parameter, for messages.
    fn take(input: &mut &[u8], name: &str) -> Result<Self>;
}

/// A `ByteArray`.
pub(crate) struct Bytes(pub(crate) Vec<u8>);

/// An `Instant`, in whole seconds.
pub(crate) struct UnixTime(pub(crate) i64);

pub(crate) fn mismatch(name: &str) -> Failure {
    Failure::internal(format!("the Kotlin and native libraries disagree about {name}; build them together"))
}

macro_rules! plain {
    ($($rust:ty: $kotlin:literal),* $(,)?) => {$(
        impl Shaped for $rust {
            fn shape() -> Shape {
                Shape::Plain($kotlin)
            }
        }
    )*};
}

plain! {
    bool: "Boolean",
    String: "String",
    Bytes: "ByteArray",
    UnixTime: "java.time.Instant",
    Moment: "java.time.OffsetDateTime",
    Date: "java.time.LocalDate",
    PathBuf: "java.io.File",
    File: "android.os.ParcelFileDescriptor",
}

macro_rules! numbers {
    ($($rust:ty: $kotlin:literal),*) => {$(
        plain!($rust: $kotlin);

        impl Put for $rust {
            fn put(self, output: &mut Vec<u8>) {
                output.extend(self.to_be_bytes());
            }
        }

        impl Take for $rust {
            fn take(input: &mut &[u8], name: &str) -> Result<Self> {
                let (bytes, rest) = input.split_first_chunk().ok_or_else(|| mismatch(name))?;
                *input = rest;
                Ok(Self::from_be_bytes(*bytes))
            }
        }
    )*};
}

numbers!(i32: "Int", i64: "Long", f32: "Float", f64: "Double");

macro_rules! sent_as_int {
    ($($rust:ty),*) => {$(
        plain!($rust: "Int");

        impl Put for $rust {
            fn put(self, output: &mut Vec<u8>) {
                ((self as i128).min(i32::MAX.into()) as i32).put(output);
            }
        }

        impl Take for $rust {
            fn take(input: &mut &[u8], name: &str) -> Result<Self> {
                let number = i32::take(input, name)?;
                let fault = if number < 0 { "must not be negative" } else { "is too large" };
                number.try_into().map_err(|_| Failure::invalid(format!("{name} {fault}")))
            }
        }
    )*};
}

sent_as_int!(u8, i16, u16, u32, u64, usize);

impl Shaped for () {
    fn shape() -> Shape {
        Shape::Nothing
    }
}

impl Put for () {
    fn put(self, _: &mut Vec<u8>) {}
}

impl Put for bool {
    fn put(self, output: &mut Vec<u8>) {
        output.push(self.into());
    }
}

impl Take for bool {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        input.split_off_first().map(|&byte| byte != 0).ok_or_else(|| mismatch(name))
    }
}

impl Put for Bytes {
    fn put(self, output: &mut Vec<u8>) {
        self.0.len().put(output);
        output.extend(self.0);
    }
}

impl Take for Bytes {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        let length = usize::take(input, name)?;
        input.split_off(..length).map(|bytes| Self(bytes.into())).ok_or_else(|| mismatch(name))
    }
}

/// As real UTF-8, which spares emoji and NUL from JNI's modified kind.
impl Put for String {
    fn put(self, output: &mut Vec<u8>) {
        Bytes(self.into_bytes()).put(output);
    }
}

impl Take for String {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        Self::from_utf8(Bytes::take(input, name)?.0).map_err(|_| mismatch(name))
    }
}

impl Put for UnixTime {
    fn put(self, output: &mut Vec<u8>) {
        self.0.put(output);
    }
}

impl Take for UnixTime {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        i64::take(input, name).map(Self)
    }
}

impl Put for Moment {
    fn put(self, output: &mut Vec<u8>) {
        self.unix_seconds().put(output);
        self.offset_seconds().put(output);
    }
}

impl Take for Moment {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        Ok(Self::new(i64::take(input, name)?, i32::take(input, name)?)?)
    }
}

impl Put for Date {
    fn put(self, output: &mut Vec<u8>) {
        for part in [self.year(), self.month().into(), self.day().into()] {
            part.put(output);
        }
    }
}

impl Put for PathBuf {
    fn put(self, output: &mut Vec<u8>) {
        self.display().to_string().put(output);
    }
}

/// Our own copy of the descriptor.
impl Take for File {
    #[expect(unsafe_code)]
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        let descriptor = i32::take(input, name)?;
        if descriptor < 0 {
            return Err(Failure::invalid("the file is not open"));
        }
        // SAFETY: Kotlin's `withDescriptor` keeps it open until the call has returned.
        let borrowed = unsafe { BorrowedFd::borrow_raw(descriptor) };
        Ok(borrowed.try_clone_to_owned().map_err(tactus_engine::Error::from)?.into())
    }
}

impl<T: Shaped> Shaped for Option<T> {
    fn shape() -> Shape {
        Shape::Optional(T::shape().into())
    }
}

impl<T: Put> Put for Option<T> {
    fn put(self, output: &mut Vec<u8>) {
        self.is_some().put(output);
        if let Some(value) = self {
            value.put(output);
        }
    }
}

impl<T: Take> Take for Option<T> {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        bool::take(input, name)?.then(|| T::take(input, name)).transpose()
    }
}

impl<T: Shaped> Shaped for Vec<T> {
    fn shape() -> Shape {
        Shape::List(T::shape().into())
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(self, output: &mut Vec<u8>) {
        self.len().put(output);
        self.into_iter().for_each(|item| item.put(output));
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(input: &mut &[u8], name: &str) -> Result<Self> {
        (0..usize::take(input, name)?).map(|_| T::take(input, name)).collect()
    }
}
