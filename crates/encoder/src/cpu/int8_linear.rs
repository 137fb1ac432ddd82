//! Dense layers in int8: unsigned inputs scaled by row, signed weights scaled by output.

use std::sync::{Mutex, OnceLock, PoisonError};

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, PackedBMatrix};
use rten_tensor::NdTensorView;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::balance::Balance;
use super::columns::Columns;
use super::matrix::{BLOCK, Matrix};
use super::quantise::{self, Quantise, ZERO};
#[cfg(target_arch = "x86_64")]
use super::vnni;
use super::{activation, isa};
use crate::backend::Dense;
use crate::checkpoint::Activation;

type Int8Gemm = GemmExecutor<u8, i8, i32>;

#[derive(Clone, Copy)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Vnni(vnni::Supported),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Supported),
    Library {
        may_saturate: bool,
    },
}

impl Kernel {
    pub fn best(without_vnni: bool) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(supported) = vnni::Supported::all().next().filter(|_| !without_vnni) {
            return Self::Vnni(supported);
        } else if let Some(supported) = avx2::Supported::detect().filter(|_| !isa::has_avx512()) {
            return Self::Avx2(supported);
        }
        Self::Library {
            may_saturate: without_vnni || Int8Gemm::new().may_saturate(),
        }
    }

    /// Without VNNI, x86 adds pairs of products in 16 bits, so neighbouring weights
    /// must not sum to more than 128.
    pub fn may_saturate(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Vnni(_) => false,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => true,
            Self::Library { may_saturate } => may_saturate,
        }
    }
}

/// Dense layers that share one rounding of their input. The weights are rounded on first use,
/// to suit that input, which is always the probe that loading sends through the model.
pub(crate) struct Int8Linear {
    kernel: Kernel,
    stored: Mutex<Vec<Dense>>,
    rounded: OnceLock<(Balance, Vec<Part>)>,
}

struct Part {
    weights: Packed,
    columns: Columns,
    outputs: usize,
}

enum Packed {
    #[cfg(target_arch = "x86_64")]
    Vnni(vnni::Panels),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Panels),
    Library(PackedBMatrix<i8>),
}

#[derive(Default)]
pub(crate) struct Int8Scratch {
    activated: Matrix<f32>,
    rotated: Matrix<f32>,
    bytes: Matrix<u8>,
    row_steps: Vec<f32>,
    sums: Matrix<i32>,
    #[cfg(target_arch = "x86_64")]
    tiles: avx2::Tiles,
}

impl Int8Linear {
    pub fn new(parts: Vec<Dense>, kernel: Kernel) -> Self {
        Self {
            kernel,
            stored: Mutex::new(parts),
            rounded: OnceLock::new(),
        }
    }

    fn round_weights(
        &self,
        probe: &Matrix<f32>,
        activation: Option<Activation>,
    ) -> (Balance, Vec<Part>) {
        let stored =
            std::mem::take(&mut *self.stored.lock().unwrap_or_else(PoisonError::into_inner));
        let mut activated = probe.clone();
        if let Some(activation) = activation {
            activation::fast(activation, probe.values(), activated.values_mut());
        }
        let balance = Balance::of_inputs(&stored, &activated);
        let parts = stored
            .iter()
            .map(|dense| Part::new(dense, &balance, self.kernel))
            .collect();
        (balance, parts)
    }

    pub fn apply(
        &self,
        input: &Matrix<f32>,
        activation: Option<Activation>,
        first_part: usize,
        outs: &mut [Matrix<f32>],
        scratch: &mut Int8Scratch,
    ) {
        let (balance, parts) = self
            .rounded
            .get_or_init(|| self.round_weights(input, activation));
        let Int8Scratch {
            activated,
            rotated,
            bytes,
            row_steps,
            sums,
            #[cfg(target_arch = "x86_64")]
            tiles,
        } = scratch;
        let (rows, depth) = (input.rows(), input.stride());
        activated.reshape(1, depth);
        rotated.reshape(1, depth);
        bytes.reshape(rows, depth);
        row_steps.clear();
        for (index, mut row) in input.values().chunks_exact(depth).enumerate() {
            if let Some(activation) = activation {
                activation::fast(activation, row, activated.values_mut());
                row = activated.values();
            }
            let (rotated, out) = (rotated.values_mut(), bytes.row_mut(index));
            row_steps.push(isa::dispatch(Quantise {
                row,
                balance,
                limits_pairs: false,
                rotated,
                out,
            }));
        }
        #[cfg(target_arch = "x86_64")]
        if let Kernel::Avx2(supported) = self.kernel {
            tiles.fill(supported, bytes);
        }
        for (part, out) in parts[first_part..].iter().zip(outs) {
            out.reshape(rows, part.outputs);
            match &part.weights {
                #[cfg(target_arch = "x86_64")]
                Packed::Vnni(panels) => panels.multiply(bytes, row_steps, &part.columns, out),
                #[cfg(target_arch = "x86_64")]
                Packed::Avx2(panels) => panels.multiply(tiles, row_steps, &part.columns, out),
                Packed::Library(weights) => {
                    sums.reshape(rows, part.outputs);
                    let left = GemmInputA::Unpacked(NdTensorView::from_data(
                        [rows, depth],
                        bytes.values(),
                    ));
                    Int8Gemm::new()
                        .gemm(
                            sums.values_mut(),
                            left,
                            GemmInputB::Packed(weights),
                            Default::default(),
                        )
                        .expect("shapes were checked on loading");
                    for (row, &row_step) in row_steps.iter().enumerate() {
                        part.columns
                            .rescale(sums.row(row), row_step, out.row_mut(row));
                    }
                }
            }
        }
    }
}

/// Signed bytes for each padded output, and what restores their scale.
fn round(dense: &Dense, inputs: &Balance, kernel: Kernel) -> (Vec<u8>, Columns) {
    let (outputs, depth) = (dense.bias.len(), inputs.scales.len());
    let balance = &inputs.for_weights();
    let padded = outputs.next_multiple_of(BLOCK);
    let mut columns = Columns {
        offsets: vec![0; padded],
        steps: vec![0.0; padded],
        bias: dense.bias.clone(),
    };
    columns.bias.resize(padded, 0.0);

    let mut bytes = vec![0u8; padded * depth];
    let (row, rotated) = (&mut vec![0.0; depth][..], &mut vec![0.0; depth][..]);
    let rows = dense
        .weights
        .chunks_exact(dense.inputs)
        .zip(bytes.chunks_exact_mut(depth));
    for (index, (weights, out)) in rows.enumerate() {
        row[..dense.inputs].copy_from_slice(weights);
        let step = isa::dispatch(Quantise {
            row,
            balance,
            limits_pairs: kernel.may_saturate(),
            rotated,
            out,
        });
        out.iter_mut()
            .for_each(|byte| *byte = byte.wrapping_sub(ZERO));
        let sum: i32 = out.iter().map(|&byte| i32::from(byte.cast_signed())).sum();
        columns.bias[index] += dot(row, &inputs.means);
        columns.offsets[index] = -i32::from(ZERO) * sum;
        columns.steps[index] = step / quantise::gain(depth);
    }
    (bytes, columns)
}

impl Part {
    fn new(dense: &Dense, inputs: &Balance, kernel: Kernel) -> Self {
        let (bytes, columns) = round(dense, inputs, kernel);
        let (padded, depth) = (columns.bias.len(), inputs.scales.len());
        let weights = match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Vnni(supported) => Packed::Vnni(vnni::Panels::new(supported, &bytes, depth)),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(supported) => Packed::Avx2(avx2::Panels::new(supported, &bytes, depth)),
            Kernel::Library { .. } => {
                let by_output = NdTensorView::from_data(
                    [padded, depth],
                    bytemuck::cast_slice::<u8, i8>(&bytes),
                );
                Packed::Library(Int8Gemm::new().prepack_b(by_output.transposed()))
            }
        };
        Self {
            weights,
            columns,
            outputs: dense.bias.len(),
        }
    }
}

/// Of padded rows, in an order that vectorises.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left
        .as_chunks::<16>()
        .0
        .iter()
        .zip(right.as_chunks::<16>().0)
    {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::noise::noise;

    #[cfg(target_arch = "aarch64")]
    #[test]
    fn arm_uses_the_best_dot_product_that_it_has() {
        use std::arch::is_aarch64_feature_detected as has;

        let best = match (has!("i8mm"), has!("dotprod")) {
            (true, _) => "i8mm",
            (_, true) => "dotprod",
            _ => "mlal",
        };
        let library = Int8Gemm::new();
        println!("kernel: {}", library.kernel_name());
        assert!(library.kernel_name().ends_with(best));
        assert!(!Kernel::best(false).may_saturate());
    }

    #[test]
    fn neighbouring_weights_cannot_overflow_16_bits() {
        let dense = Dense {
            weights: noise(256 * 64, 1),
            bias: vec![0.0; 64],
            inputs: 256,
        };
        let balance = Balance {
            means: vec![0.0; 256],
            scales: vec![1.0; 256],
        };
        let (bytes, _) = round(&dense, &balance, Kernel::best(true));
        let pairs = bytes
            .as_chunks()
            .0
            .iter()
            .map(|pair: &[u8; 2]| pair.map(|byte| i32::from(byte.cast_signed())));
        let largest = pairs.map(|[a, b]| (a + b).abs()).max();
        assert!((120..=128).contains(&largest.unwrap()));
    }

    #[test]
    fn short_sums_are_exact_even_where_input_and_weights_are_parallel() {
        let (inputs, outputs) = (1280, 64);
        let mut weights = noise(inputs * outputs, 1);
        // Rotated, a lone value becomes a row of equal magnitudes, the longest there is.
        for (index, row) in weights
            .chunks_exact_mut(inputs)
            .enumerate()
            .skip(40)
            .step_by(2)
        {
            row[index] = 1000.0;
        }
        let mut input = Matrix::default();
        input.fill_from(weights.chunks_exact(inputs).take(63), inputs);
        let dense = Dense {
            weights,
            bias: noise(outputs, 2),
            inputs,
        };
        let [chosen, library] =
            [Kernel::best(true), Kernel::Library { may_saturate: true }].map(|kernel| {
                let balance = Balance {
                    means: vec![0.0; inputs],
                    scales: vec![1.0; inputs],
                };
                let (linear, parts) = (
                    Int8Linear::new(Vec::new(), kernel),
                    vec![Part::new(&dense, &balance, kernel)],
                );
                linear.rounded.get_or_init(|| (balance, parts));
                let mut outs = [Matrix::default()];
                linear.apply(&input, None, 0, &mut outs, &mut Int8Scratch::default());
                outs[0].values().to_vec()
            });
        assert!(chosen == library);
    }

    #[test]
    fn every_kernel_is_close_to_the_naive_product() {
        let kernels = [
            Kernel::best(false),
            Kernel::best(true),
            Kernel::Library { may_saturate: true },
        ];
        for (rows, inputs, outputs) in [(2, 40, 70), (11, 256, 64), (32, 312, 130)] {
            let dense = Dense {
                weights: noise(inputs * outputs, 1),
                bias: noise(outputs, 2),
                inputs,
            };
            let values = noise(rows * inputs, 3);
            for kernel in kernels {
                let (mut input, mut outs) = (Matrix::default(), [Matrix::default()]);
                input.fill_from(values.chunks_exact(inputs), inputs);
                let linear = Int8Linear::new(vec![dense.clone()], kernel);
                linear.apply(&input, None, 0, &mut outs, &mut Int8Scratch::default());
                for (index, row) in values.chunks_exact(inputs).enumerate() {
                    for (column, weights) in dense.weights.chunks_exact(inputs).enumerate() {
                        let exact: f32 = row.iter().zip(weights).map(|(a, b)| a * b).sum();
                        let error = outs[0].row(index)[column] - exact - dense.bias[column];
                        assert!(error.abs() < 0.025 * (inputs as f32).sqrt(), "{error}");
                    }
                }
            }
        }
    }
}
