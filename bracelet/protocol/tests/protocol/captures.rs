use proptest::{prelude::*, test_runner::RngSeed};
use tactus_bracelet::{
    Channel, Model,
    packet::{self, HeartRate},
};

#[test]
fn every_captured_packet_decodes_to_its_recorded_value() {
    let Some(path) = tactus_tests::shared("bracelet/captures.json") else { return };
    let file: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let captures: Vec<_> =
        file["captures"].as_array().unwrap().iter().filter(|it| it["direction"] == "from_device").collect();
    assert!(!captures.is_empty());
    for capture in captures {
        let channel = Channel::from_uuid(capture["characteristic"].as_str().unwrap().parse().unwrap()).unwrap();
        let bytes = hex::decode(capture["hex"].as_str().unwrap().replace(' ', "")).unwrap();
        let decoded = serde_json::to_value(packet::decode(Model::MiBand3, channel, &bytes)).unwrap();
        for (field, value) in capture["decoded"].as_object().unwrap() {
            assert_eq!(decoded.get(field), Some(value), "{field} of {}", capture["id"]);
        }
    }
}

#[test]
fn a_straps_wide_rate_and_energy_come_before_its_intervals() {
    // Flags: 16-bit rate, energy and intervals. Then 150 bpm, 42 kJ, and 410/1024 s.
    let packet = HeartRate::parse(&[0x19, 150, 0, 42, 0, 0x9a, 0x01]);
    assert_eq!(packet, Some(HeartRate { bpm: Some(150), contact: None, rr_1024ths: vec![410] }));
    assert_eq!(HeartRate::parse(&[0x19, 150, 0, 42]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_decodes_can_be_printed(head in 0..3usize, tail in prop::collection::vec(any::<u8>(), 0..24)) {
        let bytes = [[&[][..], &[0x01], &[0x10, 0x01, 0x01]][head], &tail].concat();
        for channel in Channel::ALL {
            prop_assert!(serde_json::to_string(&packet::decode(Model::MiBand3, channel, &bytes)).is_ok());
        }
    }
}
