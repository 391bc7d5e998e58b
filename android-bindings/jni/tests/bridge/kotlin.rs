//! Writes Kotlin's side of the bridge.
//!
//! It builds and reads the hand-written public classes by their properties' names, so Kotlin's compiler checks them
//! against Rust's.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use tactus_jni::{Call, Case, Field, Shape};

use crate::names::{class, constant, is_generated, member};

const HEADER: &str = "\
// Generated from android-bindings/jni by `cargo test --workspace --test bridge`. Do not edit.
@file:Suppress(\"ktlint\")

package dev.tactus.internal
";

/// Writes each class, reader and writer once, in the first file that needs it.
#[derive(Default)]
pub(crate) struct Generator {
    written: BTreeSet<String>,
    imports: BTreeSet<String>,
    declarations: BTreeMap<String, String>,
    records: BTreeMap<&'static str, Vec<Field>>,
}

impl Generator {
    /// A file with a class that makes `calls`, and with readers for `unasked` too.
    pub(crate) fn calls(&mut self, name: &str, calls: &[Call], unasked: &[Shape]) -> String {
        self.imports.extend(["java.io.DataInput", "java.io.DataOutput"].map(String::from));
        for shape in unasked {
            self.read(shape);
        }
        let functions: Vec<_> = calls.iter().map(|call| indent(&self.call(call))).collect();
        self.file(format!("internal class {name}(private val handle: Long) {{\n{}}}\n", functions.join("\n")))
    }

    /// A file that lists every record's fields. The compiler misses one that only Kotlin has, if it has a default.
    pub(crate) fn fields(mut self) -> String {
        let entries = mem::take(&mut self.records).into_iter().map(|(name, fields)| {
            let names: Vec<_> = fields.iter().map(|field| format!("{:?}", member(field.name))).collect();
            format!("{}::class.java to setOf({}),", self.import(name), names.join(", "))
        });
        let map = format!("internal val bridgedFields = mapOf(\n{})\n", block(entries));
        self.file(map)
    }

    fn file(&mut self, opening: String) -> String {
        let imports = mem::take(&mut self.imports).into_iter().map(|name| format!("import {name}\n")).collect();
        let parts = [HEADER.into(), imports, opening].into_iter();
        parts.chain(mem::take(&mut self.declarations).into_values()).collect::<Vec<_>>().join("\n")
    }

    fn call(&mut self, Call { name, parameters, result }: &Call) -> String {
        let signature = format!("fun {}({}): {}", member(name), self.list(parameters, ""), self.type_of(result));
        let writes = block(self.write_all(parameters, ""));
        let read = self.read(result);
        format!("{signature} = exchange(handle, {name:?}, {{ {read} }}) {{\n{writes}}}\n").replace("{\n}", "{}")
    }

    fn list(&mut self, fields: &[Field], prefix: &str) -> String {
        let declare = |field: &Field| format!("{prefix}{}: {}", member(field.name), self.type_of(&field.shape));
        fields.iter().map(declare).collect::<Vec<_>>().join(", ")
    }

    fn type_of(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Nothing => "Unit".into(),
            Shape::Optional(value) => format!("{}?", self.type_of(value)),
            Shape::List(item) => format!("List<{}>", self.type_of(item)),
            Shape::Plain(name) => {
                self.imports.extend(name.contains('.').then(|| name.to_string()));
                class(name).into()
            }
            Shape::Record(name, fields) => {
                self.records.insert(name, fields.clone());
                if is_generated(name) {
                    self.declare(name, |this| {
                        format!("internal class {}({})\n", class(name), this.list(fields, "val "))
                    });
                }
                self.import(name)
            }
            Shape::Enum(name, _) | Shape::Sealed(name, _) => self.import(name),
        }
    }

    fn import(&mut self, name: &str) -> String {
        self.imports.extend((!is_generated(name)).then(|| format!("dev.tactus.{name}")));
        class(name).into()
    }

    fn declare(&mut self, key: &str, write: impl FnOnce(&mut Self) -> String) {
        if self.written.insert(key.into()) {
            let declaration = write(self);
            self.declarations.insert(key.into(), declaration);
        }
    }

    /// An expression that reads a value from `this`, a `DataInput`.
    fn read(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Nothing => "Unit".into(),
            Shape::Plain(name) => format!("read{}()", class(name)),
            Shape::Optional(value) => format!("readOptional {{ {} }}", self.read(value)),
            Shape::List(item) => format!("readList {{ {} }}", self.read(item)),
            Shape::Record(name, _) | Shape::Enum(name, _) | Shape::Sealed(name, _) => {
                let name = class(name);
                self.declare(&format!("{name} reader"), |this| {
                    format!(
                        "internal fun DataInput.read{name}(): {} = {}\n",
                        this.type_of(shape),
                        this.reader(name, shape)
                    )
                });
                format!("read{name}()")
            }
        }
    }

    fn reader(&mut self, name: &str, shape: &Shape) -> String {
        if let Shape::Record(_, fields) = shape {
            return self.construct(name, fields);
        }
        let mut branches = Vec::new();
        for (number, (case, fields)) in cases(name, shape).into_iter().enumerate() {
            branches.push(format!("{number} -> {}", self.construct(&case, fields)));
        }
        branches.push(format!("else -> throw mismatch({name:?})"));
        format!("when (readInt()) {{\n{}}}", block(branches))
    }

    /// Kotlin evaluates named arguments in the order in which they are written.
    fn construct(&mut self, name: &str, fields: &[Field]) -> String {
        let arguments =
            block(fields.iter().map(|field| format!("{} = {},", member(field.name), self.read(&field.shape))));
        if fields.is_empty() { name.into() } else { format!("{name}(\n{arguments})") }
    }

    /// A statement that writes `value` to `this`, a `DataOutput`.
    fn write(&mut self, shape: &Shape, value: &str) -> String {
        match shape {
            Shape::Nothing => String::new(),
            Shape::Plain(name) => format!("write{}({value})", class(name)),
            Shape::Optional(inner) => format!("writeOptional({value}) {{ {} }}", self.write(inner, "it")),
            Shape::List(item) => format!("writeList({value}) {{ {} }}", self.write(item, "it")),
            Shape::Record(name, _) | Shape::Enum(name, _) | Shape::Sealed(name, _) => {
                let name = class(name);
                self.declare(&format!("{name} writer"), |this| {
                    let signature = format!("internal fun DataOutput.write{name}(value: {})", this.type_of(shape));
                    format!("{signature} {{\n{}}}\n", block(this.writer(name, shape)))
                });
                format!("write{name}({value})")
            }
        }
    }

    fn writer(&mut self, name: &str, shape: &Shape) -> Vec<String> {
        if let Shape::Record(_, fields) = shape {
            return self.write_all(fields, "value.");
        }
        let branch = |(number, (case, fields)): (usize, (String, &[Field]))| {
            let tag = format!("writeInt({number})");
            if fields.is_empty() {
                return format!("{case} -> {tag}");
            }
            format!("is {case} -> {{\n{}}}", block([vec![tag], self.write_all(fields, "value.")].concat()))
        };
        vec![format!("when (value) {{\n{}}}", block(cases(name, shape).into_iter().enumerate().map(branch)))]
    }

    fn write_all(&mut self, fields: &[Field], owner: &str) -> Vec<String> {
        fields.iter().map(|field| self.write(&field.shape, &format!("{owner}{}", member(field.name)))).collect()
    }
}

/// The Kotlin name and the fields of each case.
fn cases<'a>(owner: &str, shape: &'a Shape) -> Vec<(String, &'a [Field])> {
    let spelled = |cases: &'a [Case], spell: fn(&str) -> String| {
        cases.iter().map(|case| (format!("{owner}.{}", spell(case.name)), &case.fields[..])).collect()
    };
    match shape {
        Shape::Enum(_, cases) => spelled(cases, constant),
        Shape::Sealed(_, cases) => spelled(cases, str::to_owned),
        _ => Vec::new(),
    }
}

fn block(statements: impl IntoIterator<Item = String>) -> String {
    statements.into_iter().map(|statement| indent(&statement)).collect()
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
