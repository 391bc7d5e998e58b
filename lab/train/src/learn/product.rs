//! A matrix product on the calling thread.
//!
//! candle's own counts the processor's cores on every call, which on Linux takes longer than a product of this size.

use candle_core::{CpuStorage, CustomOp2, Error, Layout, Result, Shape, Tensor};
use tract_onnx::prelude::tract_ndarray::{Array2, ArrayView2, ShapeBuilder, linalg::general_mat_mul};

pub(super) struct Product;

impl CustomOp2 for Product {
    fn name(&self) -> &'static str {
        "product"
    }

    fn cpu_fwd(
        &self,
        left: &CpuStorage,
        left_at: &Layout,
        right: &CpuStorage,
        right_at: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let (left, right) = (view(left, left_at)?, view(right, right_at)?);
        let shape = (left.nrows(), right.ncols());
        let mut product = Array2::zeros(shape);
        general_mat_mul(1.0, &left, &right, 0.0, &mut product);
        Ok((CpuStorage::F32(product.into_raw_vec_and_offset().0), shape.into()))
    }

    fn bwd(
        &self,
        left: &Tensor,
        right: &Tensor,
        _: &Tensor,
        errors: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let of_left = left.track_op().then(|| errors.apply_op2_no_bwd(&right.t()?, self)).transpose()?;
        Ok((of_left, Some(left.t()?.apply_op2_no_bwd(errors, self)?)))
    }
}

fn view<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<ArrayView2<'a, f32>> {
    let shape = layout.shape().dims2()?.strides((layout.stride()[0], layout.stride()[1]));
    ArrayView2::from_shape(shape, &storage.as_slice()?[layout.start_offset()..]).map_err(Error::wrap)
}
