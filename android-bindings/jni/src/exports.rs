//! The functions that `dev.tactus.internal.Native` declares.

#![expect(unsafe_code, reason = "the JVM finds these by their unmangled names")]

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use jni::{
    Env, EnvUnowned,
    errors::LogErrorAndDefault,
    jni_sig, jni_str,
    objects::{JByteArray, JClass, JObject, JString, JThrowable},
    sys::jlong,
};

use crate::{
    calls,
    failure::{Failure, Result},
    host::Host,
    session::Session,
    wire::Put,
};

/// Every entry point runs inside this, so that each error and each panic reaches Kotlin as a `TactusException`.
fn guarded<'local, T: Default>(
    mut env: EnvUnowned<'local>,
    native: JClass<'local>,
    body: impl FnOnce(&mut Env<'local>) -> Result<T>,
) -> T {
    let outcome = env.with_env(|env| {
        let result = panic::catch_unwind(AssertUnwindSafe(|| body(env)));
        result.unwrap_or_else(|payload| Err(Failure::panic(payload))).or_else(|failure| {
            throw(env, &native, failure).or_else(|error| if env.exception_check() { Ok(()) } else { Err(error) })?;
            Ok::<_, jni::errors::Error>(T::default())
        })
    });
    outcome.resolve::<LogErrorAndDefault>()
}

/// Leaves an exception that is already pending, such as an `OutOfMemoryError`, as it is.
fn throw(env: &mut Env, native: &JClass, failure: Failure) -> jni::errors::Result<()> {
    let bytes = env.byte_array_from_slice(&failure.into_wire())?;
    let signature = jni_sig!("([B)Ljava/lang/Throwable;");
    let exception = env.call_static_method(native, jni_str!("failure"), signature, &[(&bytes).into()])?.l()?;
    let exception = env.cast_local::<JThrowable>(exception)?;
    env.throw(exception)
}

fn start_logging() {
    // Only our own crates are heard, since others' messages may hold addresses or tags.
    let filter = android_logger::FilterBuilder::new().filter(Some("tactus"), log::LevelFilter::Info).build();
    let config = android_logger::Config::default().with_tag("Tactus").with_max_level(log::LevelFilter::Info);
    android_logger::init_once(config.with_filter(filter));
    panic::set_hook(Box::new(|panic| {
        if let Some(place) = panic.location() {
            log::error!("panic at {place}");
        }
    }));
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_tactus_internal_Native_open<'local>(
    env: EnvUnowned<'local>,
    native: JClass<'local>,
    path: JString<'local>,
    seed: jlong,
    host: JObject<'local>,
) -> jlong {
    guarded(env, native, |env| {
        static LOGGING: Once = Once::new();
        LOGGING.call_once(start_logging);
        Session::open(&path.try_to_string(env)?, seed.cast_unsigned(), Host::new(env, &host)?)
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_tactus_internal_Native_close<'local>(
    env: EnvUnowned<'local>,
    native: JClass<'local>,
    handle: jlong,
) {
    guarded(env, native, |_| {
        Session::close(handle);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_tactus_internal_Native_call<'local>(
    env: EnvUnowned<'local>,
    native: JClass<'local>,
    handle: jlong,
    name: JString<'local>,
    arguments: JByteArray<'local>,
) -> JByteArray<'local> {
    guarded(env, native, |env| {
        let result = calls::run(handle, &name.try_to_string(env)?, &env.convert_byte_array(arguments)?)?;
        Ok(env.byte_array_from_slice(&result)?)
    })
}
