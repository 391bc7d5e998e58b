//! The trainer, on a made-up study whose truth is known, and on the field study where it is at hand.

mod agreement;
mod evaluation;
mod field_study;
mod loading;
mod made_up;
