//! The few ONNX messages that an export needs.

use tract_onnx::pb::{
    self, attribute_proto::AttributeType, tensor_proto::DataType, tensor_shape_proto::dimension, type_proto,
};

/// Opset 14 with the IR version of its time, which every maintained runtime reads.
const OPSET: i64 = 14;
const IR_VERSION: i64 = 7;

pub(super) fn model(graph: pb::GraphProto) -> pb::ModelProto {
    pb::ModelProto {
        ir_version: IR_VERSION,
        opset_import: vec![pb::OperatorSetIdProto { domain: String::new(), version: OPSET }],
        producer_name: "tactus".into(),
        graph: Some(graph),
        ..Default::default()
    }
}

/// An axis without a length is the list of tracks.
pub(super) fn port(name: &str, shape: impl IntoIterator<Item = Option<usize>>) -> pb::ValueInfoProto {
    let axis = |length: Option<usize>| pb::tensor_shape_proto::Dimension {
        value: Some(match length {
            Some(length) => dimension::Value::DimValue(length as i64),
            None => dimension::Value::DimParam("tracks".into()),
        }),
        ..Default::default()
    };
    let shape = pb::TensorShapeProto { dim: shape.into_iter().map(axis).collect() };
    let tensor = type_proto::Tensor { elem_type: DataType::Float.into(), shape: Some(shape) };
    let r#type = pb::TypeProto { value: Some(type_proto::Value::TensorType(tensor)), ..Default::default() };
    pb::ValueInfoProto { name: name.into(), r#type: Some(r#type), ..Default::default() }
}

pub(super) fn tensor(name: String, shape: &[usize], values: &[f32]) -> pb::TensorProto {
    pb::TensorProto {
        name,
        dims: shape.iter().map(|&length| length as i64).collect(),
        data_type: DataType::Float.into(),
        raw_data: values.iter().flat_map(|value| value.to_le_bytes()).collect(),
        ..Default::default()
    }
}

pub(super) fn integer(name: &str, value: usize) -> pb::AttributeProto {
    pb::AttributeProto { name: name.into(), r#type: AttributeType::Int.into(), i: value as i64, ..Default::default() }
}

pub(super) fn list_of_one(name: &str, value: usize) -> pb::AttributeProto {
    let ints = vec![value as i64];
    pb::AttributeProto { name: name.into(), r#type: AttributeType::Ints.into(), ints, ..Default::default() }
}
