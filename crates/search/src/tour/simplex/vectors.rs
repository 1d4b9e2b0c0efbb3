//! Arithmetic on dense vectors.

/// `sum += factor * vector`
pub(super) fn add_multiple(sum: &mut [f64], vector: &[f64], factor: f64) {
    if factor != 0.0 {
        for (sum, entry) in sum.iter_mut().zip(vector) {
            *sum += factor * entry;
        }
    }
}

/// The sum of `a[i] * b[i]`, in four independent parts, which can be vectorized and still round alike on
/// every machine.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    const PARTS: usize = 4;
    let (a_chunks, a_rest) = a.as_chunks::<PARTS>();
    let (b_chunks, b_rest) = b.as_chunks::<PARTS>();
    let mut sums = [0.0; PARTS];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        sums = std::array::from_fn(|part| sums[part] + a[part] * b[part]);
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    sums.iter().sum::<f64>() + rest
}

/// The items that are kept, and all that come after the marks.
pub(in crate::tour) fn select<T: Copy, C: FromIterator<T>>(items: &[T], is_kept: &[bool]) -> C {
    let marks = is_kept.iter().chain(std::iter::repeat(&true));
    items.iter().zip(marks).filter_map(|(&item, &is_kept)| is_kept.then_some(item)).collect()
}
