//! Random numbers that are the same in every run.

pub struct Random {
    seed: u32,
    draws: u32,
}

impl Random {
    pub fn new(seed: usize) -> Self {
        Self { seed: seed as u32 + 1, draws: 0 }
    }

    /// From 0 up to 1.
    pub fn uniform(&mut self) -> f32 {
        self.draws += 1;
        (penchant::internal::combine_hashes(self.seed, self.draws) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in 1..values.len() {
            values.swap(last, ((self.uniform() * (last + 1) as f32) as usize).min(last));
        }
    }
}
