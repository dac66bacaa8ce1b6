//! "Did you mean": the nearest known name to a misspelt one.

/// Longer names get no suggestion, which bounds the work on hostile input.
const LONGEST: usize = 48;

/// The first of the closest names, if any is close: about one slip in three letters, ignoring case,
/// or failing that one name beginning or ending the other.
#[inline(never)]
pub fn nearest<'a>(name: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.as_bytes();
    let allowed = name.len().div_ceil(3).min(name.len().saturating_sub(1));
    let (mut best, mut least) = (None, usize::MAX);
    for candidate in known {
        let other = candidate.as_bytes();
        let (short, long) = if name.len() < other.len() { (name, other) } else { (other, name) };
        if long.len() > LONGEST {
            continue;
        }
        let slips = distance(short, long);
        let is_part = short.len() >= 3 && (long.starts_with(short) || long.ends_with(short));
        if slips < least && (slips <= allowed || is_part) {
            (best, least) = (Some(candidate), slips);
        }
    }
    best
}

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut table = [[0u8; LONGEST + 1]; LONGEST + 1];
    let same = |i: usize, j: usize| a[i - 1].eq_ignore_ascii_case(&b[j - 1]);
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            let mut cost = (i + j) as u8;
            if i > 0 && j > 0 {
                let replaced = table[i - 1][j - 1] + u8::from(!same(i, j));
                cost = replaced.min(table[i - 1][j].min(table[i][j - 1]) + 1);
            }
            if i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j) {
                cost = cost.min(table[i - 2][j - 2] + 1);
            }
            table[i][j] = cost;
        }
    }
    table[a.len()][b.len()].into()
}
