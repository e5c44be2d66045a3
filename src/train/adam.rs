//! Adam with decoupled weight decay, for the terms' weights and for the network.

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.995;
/// Keeps the moments of unused weights from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

/// The running means of the gradient and of its square, for a group of weights that is updated
/// as one vector.
#[derive(Clone, Copy)]
pub struct Moments<const N: usize> {
    mean: [f32; N],
    variance: [f32; N],
}

/// What all the weights share in one step.
#[derive(Clone, Copy)]
pub struct AdamStep {
    learning_rate: f32,
    variance_correction: f32,
    epsilon: f32,
    /// The share of a weight that is left after its decay.
    kept: f32,
}

impl<const N: usize> Default for Moments<N> {
    fn default() -> Self {
        Moments { mean: [0.0; N], variance: [0.0; N] }
    }
}

/// What undoes the bias towards zero of a running mean after `number` steps.
fn bias_correction(beta: f32, number: i32) -> f32 {
    1.0 / (1.0 - beta.powi(number))
}

impl AdamStep {
    /// Steps are numbered from 1. The mean's bias is left in, and serves as a warm-up.
    pub fn new(number: i32, learning_rate: f32, epsilon: f32, weight_decay: f32) -> AdamStep {
        let variance_correction = bias_correction(BETA2, number);
        AdamStep { learning_rate, variance_correction, epsilon, kept: 1.0 - weight_decay }
    }

    /// With both biases corrected, and no decay.
    pub fn unbiased(number: i32, learning_rate: f32, epsilon: f32) -> AdamStep {
        AdamStep::new(number, learning_rate * bias_correction(BETA1, number), epsilon, 0.0)
    }

    /// Inlined, so that it is vectorised with its caller's instruction set.
    #[inline(always)]
    pub fn update<const N: usize>(
        self,
        weights: &mut [f32; N],
        gradient: [f32; N],
        moments: &mut Moments<N>,
    ) {
        for lane in 0..N {
            let (slope, mean, variance) =
                (gradient[lane] + TINY, &mut moments.mean[lane], &mut moments.variance[lane]);
            *mean += (1.0 - BETA1) * (slope - *mean);
            *variance += (1.0 - BETA2) * (slope * slope + TINY - *variance);
            let deviation = (*variance * self.variance_correction).sqrt() + self.epsilon;
            weights[lane] = self.kept * weights[lane] - self.learning_rate * *mean / deviation;
        }
    }
}
