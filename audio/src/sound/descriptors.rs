/// What fitted models know of an excerpt, in groups by how much of the spectrum each needs.
///
/// A model that must not mind how a file was recorded or encoded reads only the first groups.
#[derive(Default)]
pub(super) struct Descriptors {
    /// How the sound moves, which even a telephone keeps.
    pub(super) motion: Vec<f32>,
    /// What it is made of, up to 11 kHz.
    pub(super) colour: Vec<f32>,
    /// What changes with the sample rate and the encoder's cut-off.
    pub(super) treble: Vec<f32>,
}

/// How many of an excerpt's descriptors a model reads, from the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Those of how the sound moves.
    Motion = 62,
    /// Also those of its colour, up to 11 kHz.
    Colour = 264,
    /// Also those of the treble above that.
    Treble = 274,
}

impl Descriptors {
    pub(super) fn joined(self) -> Vec<f32> {
        let mut all = Vec::new();
        for (group, reach) in [(self.motion, Reach::Motion), (self.colour, Reach::Colour), (self.treble, Reach::Treble)]
        {
            all.extend(group);
            debug_assert_eq!(all.len(), reach as usize);
        }
        all
    }
}
