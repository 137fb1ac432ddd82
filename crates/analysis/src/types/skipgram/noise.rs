//! Draws negatives by their count to the power ¾, in constant time (Walker's alias method).

use rand::Rng;

pub(super) struct Noise {
    /// Per row, the chance of keeping it when it is hit, and the row to take otherwise.
    slots: Vec<(f32, u32)>,
}

impl Noise {
    pub fn new(counts: impl Iterator<Item = u64>) -> Self {
        let mut weights: Vec<f64> = counts.map(|count| (count as f64).powf(0.75)).collect();
        let mean = weights.iter().sum::<f64>() / weights.len() as f64;
        weights.iter_mut().for_each(|weight| *weight /= mean);
        let mut slots: Vec<_> = (0..weights.len() as u32).map(|row| (1.0, row)).collect();
        let (mut light, mut heavy): (Vec<_>, Vec<_>) =
            (0..weights.len()).partition(|row| weights[*row] < 1.0);
        while let (Some(small), Some(large)) = (light.pop(), heavy.pop()) {
            slots[small] = (weights[small] as f32, large as u32);
            weights[large] -= 1.0 - weights[small];
            if weights[large] < 1.0 {
                &mut light
            } else {
                &mut heavy
            }
            .push(large);
        }
        Self { slots }
    }

    pub fn draw(&self, random: &mut impl Rng) -> u32 {
        let row = random.random_range(0..self.slots.len() as u32);
        let (chance, alias) = self.slots[row as usize];
        if random.random::<f32>() < chance {
            row
        } else {
            alias
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    #[test]
    fn draws_follow_the_smoothed_counts() {
        let noise = super::Noise::new([81, 16, 1].into_iter());
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(0);
        let mut drawn = [0i32; 3];
        (0..36_000).for_each(|_| drawn[noise.draw(&mut random) as usize] += 1);
        for (drawn, expected) in drawn.into_iter().zip([27_000, 8_000, 1_000]) {
            assert!((drawn - expected).abs() < 300, "{drawn} against {expected}");
        }
    }
}
