use std::fmt;

use jiff::civil::Weekday;
use serde::{Deserialize, Serialize};

use crate::{Activity, Moment, Situation};

/// Movement is judged on this many of the newest minutes: about the length of a track.
const RECENT_MINUTES: usize = 3;
/// A slow walk, in metres a second. It decides only when no steps are known.
const MOVING_SPEED: f32 = 0.8;

/// The part of the listener's day, with the field study's bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DayPart {
    /// From 05:00 to noon.
    Morning,
    /// From noon to 18:00.
    Afternoon,
    /// From 18:00 to 05:00.
    Evening,
}

impl DayPart {
    /// The part of the day on the listener's wall clock.
    pub fn of(moment: Moment) -> Self {
        match moment.local().hour() {
            5..12 => Self::Morning,
            12..18 => Self::Afternoon,
            _ => Self::Evening,
        }
    }
}

/// One of CAAPG's twelve contexts. As text: `moving, weekday morning`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Context {
    /// Morning, afternoon or evening.
    pub day_part: DayPart,
    /// Saturday or Sunday on the listener's calendar.
    pub weekend: bool,
    /// Whether the listener is on the move. With nothing to go by, they count as still.
    pub moving: bool,
}

impl Context {
    /// How many contexts there are.
    pub const COUNT: usize = 12;

    /// The context that a situation falls in.
    pub fn of(situation: &Situation) -> Self {
        Self {
            day_part: DayPart::of(situation.moment),
            weekend: matches!(situation.moment.local().weekday(), Weekday::Saturday | Weekday::Sunday),
            moving: Self::movement(situation).unwrap_or(false),
        }
    }

    /// Whether the listener is moving, or `None` when neither steps nor speed tell.
    pub fn movement(situation: &Situation) -> Option<bool> {
        let (mut known, mut moving) = (0, 0);
        for minute in situation.minutes.iter().rev().take(RECENT_MINUTES) {
            let on_the_move = match (minute.activity, minute.steps) {
                (Some(Activity::Cycling), _) => true,
                (Some(Activity::NotWorn), _) | (_, None) => continue,
                (_, Some(steps)) => Activity::from_cadence(steps as u16) != Activity::Still,
            };
            known += 1;
            moving += usize::from(on_the_move);
        }
        if known == 0 { situation.speed.map(|speed| speed >= MOVING_SPEED) } else { Some(2 * moving >= known) }
    }

    /// This context's place in [`Self::all`]. Stored data depends on the order.
    pub fn index(self) -> usize {
        self.day_part as usize * 4 + usize::from(self.weekend) * 2 + usize::from(self.moving)
    }

    /// The day and its part, such as `weekday morning`.
    pub fn time_in_words(self) -> String {
        let day = if self.weekend { "weekend" } else { "weekday" };
        format!("{day} {}", ["morning", "afternoon", "evening"][self.day_part as usize])
    }

    /// Every context, in the order of [`Self::index`].
    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self {
            day_part: [DayPart::Morning, DayPart::Afternoon, DayPart::Evening][index / 4],
            weekend: index & 2 != 0,
            moving: index & 1 != 0,
        })
    }
}

impl fmt::Display for Context {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let movement = if self.moving { "moving" } else { "still" };
        formatter.pad(&format!("{movement}, {}", self.time_in_words()))
    }
}

impl From<Context> for String {
    fn from(context: Context) -> Self {
        context.to_string()
    }
}

impl TryFrom<String> for Context {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::all().into_iter().find(|context| context.to_string() == text).ok_or("not one of the twelve contexts")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn day_and_hour_are_the_listeners_own() {
        let context = |time: &str| Context::of(&Situation::at(time.parse().unwrap())).to_string();
        assert_eq!(context("2026-05-09T08:00:00+10:00"), "still, weekend morning");
        assert_eq!(context("2026-05-08T22:00:00+00:00"), "still, weekday evening");
    }

    #[test]
    fn walking_without_steps_is_still() {
        let mut situation = Situation::at("2026-05-08T22:00:00Z".parse().unwrap());
        for (steps, moving) in [(0.0, false), (100.0, true)] {
            situation.minutes.fill(crate::Minute {
                steps: Some(steps),
                activity: Some(Activity::Walking),
                ..Default::default()
            });
            assert_eq!(Context::of(&situation).moving, moving);
        }
    }

    #[test]
    fn indexes_follow_the_list() {
        assert!(Context::all().iter().map(|context| context.index()).eq(0..Context::COUNT));
    }
}
