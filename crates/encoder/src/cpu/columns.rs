//! What turns each output's integer sum into its value: `(sum + offset) × step × row step + bias`.

pub(super) struct Columns {
    pub offsets: Vec<i32>,
    pub steps: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Columns {
    pub fn rescale(&self, sums: &[i32], row_step: f32, out: &mut [f32]) {
        let columns = self.offsets.iter().zip(&self.steps).zip(&self.bias);
        for ((out, sum), ((offset, step), bias)) in out.iter_mut().zip(sums).zip(columns) {
            *out = (sum + offset) as f32 * step * row_step + bias;
        }
    }
}
