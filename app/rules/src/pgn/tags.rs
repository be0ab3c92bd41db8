use std::fmt;

/// A game's tag pairs in the order they came, each name once.
#[derive(Clone, Default)]
pub struct Tags {
    /// Every name and value end to end, so that a game's tags cost two allocations.
    text: String,
    /// Where each pair's name and value end in `text`.
    ends: Vec<(usize, usize)>,
    /// The [`name_bit`] of every name, which answers most searches for one that is missing.
    name_bits: u64,
}

impl Tags {
    pub const fn new() -> Self {
        Self { text: String::new(), ends: Vec::new(), name_bits: 0 }
    }

    pub(super) fn with_usual_capacity() -> Self {
        Self { text: String::with_capacity(256), ends: Vec::with_capacity(12), name_bits: 0 }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        if self.name_bits & name_bit(name) == 0 {
            return None;
        }
        let mut start = 0;
        self.ends.iter().find_map(|&(name_end, end)| {
            let known = std::mem::replace(&mut start, end)..name_end;
            (known.len() == name.len() && self.text[known] == *name)
                .then(|| &self.text[name_end..end])
        })
    }

    /// Replaces the tag's value in place, or adds the tag at the end.
    pub fn set(&mut self, name: &str, value: &str) {
        match self.get(name) {
            None => self.push(name, value),
            Some(old) if old == value => {}
            Some(_) => {
                let mut changed = Self::new();
                for (known, old) in self.iter() {
                    changed.push(known, if known == name { value } else { old });
                }
                *self = changed;
            }
        }
    }

    pub fn remove(&mut self, name: &str) {
        *self = self.iter().filter(|(known, _)| *known != name).collect();
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.ends.iter().scan(0, |start, &(name, value)| {
            let start = std::mem::replace(start, value);
            Some((&self.text[start..name], &self.text[name..value]))
        })
    }

    pub const fn len(&self) -> usize {
        self.ends.len()
    }

    pub const fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Adds a tag whose name is known to be new.
    pub(super) fn push(&mut self, name: &str, value: &str) {
        self.name_bits |= name_bit(name);
        self.text.push_str(name);
        let name_end = self.text.len();
        self.text.push_str(value);
        self.ends.push((name_end, self.text.len()));
    }
}

fn name_bit(name: &str) -> u64 {
    1 << ((name.bytes().next().map_or(0, usize::from) + 11 * name.len()) % 64)
}

impl<N: AsRef<str>, V: AsRef<str>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let mut tags = Self::new();
        for (name, value) in pairs {
            tags.set(name.as_ref(), value.as_ref());
        }
        tags
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags {}

impl fmt::Debug for Tags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}
