//! The stored forms of features, activities and situations. Released stores depend on every byte of these.

use rusqlite::types::{FromSqlError, FromSqlResult};
use tactus_types::{Activity, Feature, Minute, Moment, Mood, Situation, Sky, TrackFeatures, Weather};

const ACTIVITIES: [Activity; 6] =
    [Activity::Still, Activity::Walking, Activity::Running, Activity::Cycling, Activity::Lying, Activity::NotWorn];
const SKIES: [Sky; 3] = [Sky::Sunny, Sky::Cloudy, Sky::Rainy];

/// A sparse list's mask has a bit for each value.
const _: () = assert!(Feature::ALL.len() <= u32::BITS as usize, "more features need a migration to a wider mask");

pub(super) fn activity_code(activity: Activity) -> u8 {
    code(&ACTIVITIES, activity)
}

pub(super) fn activity_of(code: u8) -> Option<Activity> {
    ACTIVITIES.get(usize::from(code)).copied()
}

fn code<T: PartialEq>(known: &[T], value: T) -> u8 {
    known.iter().position(|known| *known == value).expect("every variant is listed") as u8
}

pub(super) fn encode_features(features: &TrackFeatures) -> Vec<u8> {
    encode_sparse(&Feature::ALL.map(|feature| features.get(feature)))
}

pub(super) fn decode_features(mut bytes: &[u8]) -> FromSqlResult<TrackFeatures> {
    let mut features = TrackFeatures::default();
    for (feature, value) in Feature::ALL.into_iter().zip(decode_sparse::<{ Feature::ALL.len() }>(&mut bytes)?) {
        if let Some(value) = value {
            features.set(feature, value).map_err(FromSqlError::other)?;
        }
    }
    Ok(features)
}

/// Eight sparse floats, then five bytes for each minute, or no minutes if none is known.
///
/// It holds what the model's inputs are computed from, not their scaled values, so that it outlives any one model.
pub(super) fn encode_situation(situation: &Situation) -> Vec<u8> {
    let Situation { moment: _, minutes, mean_heart_rate, weather, speed, mood } = situation;
    let mut bytes = encode_sparse(&[
        *mean_heart_rate,
        weather.sky.map(|sky| code(&SKIES, sky).into()),
        weather.pressure_hpa,
        weather.temperature_celsius,
        weather.humidity_percent,
        *speed,
        mood.map(|mood| mood.valence),
        mood.map(|mood| mood.arousal),
    ]);
    if minutes.iter().any(|minute| *minute != Minute::default()) {
        bytes.extend(minutes.iter().flat_map(encode_minute));
    }
    bytes
}

pub(super) fn decode_situation(moment: Moment, mut bytes: &[u8]) -> FromSqlResult<Situation> {
    let [mean_heart_rate, sky, pressure_hpa, temperature_celsius, humidity_percent, speed, valence, arousal] =
        decode_sparse(&mut bytes)?;
    let sky = sky.and_then(|code| SKIES.get(code as usize).copied());
    let minutes = bytes.as_chunks().0;
    let situation = Situation {
        moment,
        minutes: std::array::from_fn(|index| minutes.get(index).map(decode_minute).unwrap_or_default()),
        mean_heart_rate,
        weather: Weather { sky, pressure_hpa, temperature_celsius, humidity_percent },
        speed,
        mood: valence.zip(arousal).map(|(valence, arousal)| Mood { valence, arousal }),
    };
    situation.validate().map_err(FromSqlError::other)?;
    let is_pulse = |pulse: f32| (0.0..=u8::MAX.into()).contains(&pulse);
    if mean_heart_rate.is_none_or(is_pulse) { Ok(situation) } else { Err(FromSqlError::InvalidType) }
}

/// Pulse, steps (two bytes) and intensity, then three presence bits under the activity's code.
fn encode_minute(minute: &Minute) -> [u8; 5] {
    let signals = [minute.heart_rate, minute.steps, minute.intensity];
    let presence = (0..3).map(|bit| u8::from(signals[bit].is_some()) << bit).sum::<u8>();
    let [pulse, steps, intensity] = signals.map(Option::unwrap_or_default);
    let [steps_low, steps_high] = (steps as u16).to_le_bytes();
    [pulse as u8, steps_low, steps_high, intensity as u8, minute.activity.map_or(15, activity_code) << 4 | presence]
}

fn decode_minute(&[pulse, steps_low, steps_high, intensity, flags]: &[u8; 5]) -> Minute {
    let present = |bit: u8, value: u16| (flags >> bit & 1 == 1).then_some(f32::from(value));
    Minute {
        heart_rate: present(0, pulse.into()),
        steps: present(1, u16::from_le_bytes([steps_low, steps_high])),
        intensity: present(2, intensity.into()),
        activity: activity_of(flags >> 4),
    }
}

/// A 32-bit mask of the values present, then those values; all little-endian.
fn encode_sparse(values: &[Option<f32>]) -> Vec<u8> {
    let mask: u32 = values.iter().enumerate().map(|(bit, value)| u32::from(value.is_some()) << bit).sum();
    let mut bytes = Vec::with_capacity(4 + 4 * values.len());
    bytes.extend(mask.to_le_bytes());
    bytes.extend(values.iter().flatten().flat_map(|value| value.to_le_bytes()));
    bytes
}

fn decode_sparse<const N: usize>(bytes: &mut &[u8]) -> FromSqlResult<[Option<f32>; N]> {
    let mut word = || {
        let (word, rest) = bytes.split_first_chunk().ok_or(FromSqlError::InvalidType)?;
        *bytes = rest;
        FromSqlResult::Ok(u32::from_le_bytes(*word))
    };
    let mask = word()?;
    let mut values = [None; N];
    for (bit, value) in values.iter_mut().enumerate() {
        if mask >> bit & 1 == 1 {
            *value = Some(f32::from_bits(word()?));
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_situation_comes_back_whole_with_zero_apart_from_absent() {
        let mut situation = Situation::at("2026-05-04T08:30:00+02:00".parse().unwrap());
        situation.minutes[3] = Minute {
            heart_rate: Some(250.0),
            steps: Some(300.0),
            intensity: Some(255.0),
            activity: Some(Activity::NotWorn),
        };
        situation.minutes[29] = Minute { steps: Some(0.0), ..Minute::default() };
        situation.weather = Weather { sky: Some(Sky::Rainy), temperature_celsius: Some(-3.5), ..Weather::default() };
        situation.mood = Some(Mood { valence: 0.0, arousal: -1.0 });
        assert_eq!(decode_situation(situation.moment, &encode_situation(&situation)).unwrap(), situation);
    }

    #[test]
    fn features_have_their_released_layout() {
        let features = TrackFeatures::default().with(Feature::Energy, 0.5).unwrap().with(Feature::Key, 2.0).unwrap();
        let bytes = [0b1_0010, 0, 0, 0, 0, 0, 0, 0x3f, 0, 0, 0, 0x40];
        assert_eq!(encode_features(&features), bytes);
        assert_eq!(decode_features(&bytes).unwrap(), features);
        assert!(decode_features(&bytes[..9]).is_err());
    }
}
