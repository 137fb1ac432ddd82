//! A distribution over the cells of a grid.

pub(crate) struct Posterior(Vec<f64>);

impl Posterior {
    /// From each cell's log density, up to a constant.
    pub fn new(log_densities: impl Iterator<Item = f64>) -> Self {
        let logs: Vec<f64> = log_densities.collect();
        let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        Self(logs.iter().map(|log| (log - highest).exp()).collect())
    }

    pub fn of_masses(masses: Vec<f64>) -> Self {
        Self(masses)
    }

    /// In cells from the grid's start, with each cell's mass spread evenly over it.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut left = share * self.0.iter().sum::<f64>();
        for (cell, mass) in self.0.iter().enumerate() {
            if left < *mass {
                return cell as f64 + left / mass;
            }
            left -= mass;
        }
        self.0.len() as f64
    }
}
