//! What a call is given, and what it gives back.

use std::{fs::File, os::fd::BorrowedFd};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::failure::{Failure, Result};

/// UTF-8 JSON.
pub(crate) type Json = Vec<u8>;

/// The fields of a JSON object.
pub(crate) struct Arguments(Map<String, Value>);

impl Arguments {
    pub(crate) fn parse(json: &[u8]) -> Result<Self> {
        Ok(Self(serde_json::from_slice(json)?))
    }

    /// One field. An absent one reads as null.
    pub(crate) fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        Ok(serde_json::from_value(self.0.remove(name).unwrap_or_default())?)
    }

    /// All the fields, as one value.
    pub(crate) fn whole<T: DeserializeOwned>(self) -> Result<T> {
        Ok(serde_json::from_value(Value::Object(self.0))?)
    }

    /// Our own copy of the file descriptor in the field `descriptor`.
    #[expect(unsafe_code)]
    pub(crate) fn file(&mut self) -> Result<File> {
        let descriptor = self.take::<i32>("descriptor")?;
        if descriptor < 0 {
            return Err(Failure::invalid("the file is not open"));
        }
        // SAFETY: Kotlin's `withDescriptor` keeps it open until the call has returned.
        let borrowed = unsafe { BorrowedFd::borrow_raw(descriptor) };
        Ok(borrowed.try_clone_to_owned().map_err(tactus_engine::Error::from)?.into())
    }
}

pub(crate) fn reply(value: impl Serialize) -> Result<Json> {
    Ok(serde_json::to_vec(&value)?)
}
