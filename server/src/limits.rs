//! How often anything may be asked for. Each limit is a burst that refills at a steady rate.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use app::{Error, PersonId, Result};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

/// An address is allowed as much as this many people, so that a class behind one never meets its
/// limit, and making new guests gains little.
const PEOPLE_PER_ADDRESS: u32 = 50;
/// A name may be guessed at from this many addresses at once, so that one cannot lock it.
const ADDRESSES_PER_NAME: u32 = 10;
const GUESSES: Rate = Rate::new(10, 30_000);
/// A table is tidied when it has doubled, but not while it is smaller than this.
const SMALL: usize = 1024;
/// How long a socket's messages still count against the address that opened it.
const WHEREABOUTS_KEPT: Duration = Duration::from_secs(6 * 3600);

/// What a person does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Activity {
    Chat,
    /// Challenges, open tables and friend requests.
    Challenge,
    GameCreation,
    /// Uploads, and saving notes.
    Import,
    EngineWork,
    /// Renaming, and making private links.
    Settings,
    /// Typing one's password again, to change it or delete the account.
    Confirmation,
    /// Whatever changes a tournament.
    Tournament,
    /// Attempts at puzzles, homework and openings.
    Training,
}

/// Every activity, with what one person is allowed.
const ACTIVITIES: [(Activity, Rate); 9] = [
    (Activity::Chat, Rate::new(20, 2000)),
    (Activity::Challenge, Rate::new(40, 3000)),
    (Activity::GameCreation, Rate::new(60, 2000)),
    (Activity::Import, Rate::new(200, 2000)),
    (Activity::EngineWork, Rate::new(900, 100)),
    (Activity::Settings, Rate::new(20, 10_000)),
    (Activity::Tournament, Rate::new(600, 200)),
    (Activity::Training, Rate::new(600, 300)),
    (Activity::Confirmation, GUESSES),
];

/// What a browser does before it is anybody.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Guest,
    SignUp,
    SignIn,
}

/// Where a request came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Address {
    /// This machine, with no proxy's word for anyone else. Only personal limits apply to it.
    Local,
    /// An IPv4 address, or an IPv6 network: one device can take any address in its /64.
    Remote(IpAddr),
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        match ip.to_canonical() {
            ip if ip.is_loopback() => Self::Local,
            IpAddr::V6(ip) => Self::Remote(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()),
            ip => Self::Remote(ip),
        }
    }
}

pub struct Limits {
    activities: HashMap<Activity, (Limit<PersonId>, Limit<IpAddr>)>,
    guests: Limit<IpAddr>,
    sign_ups: Limit<IpAddr>,
    sign_ins: Limit<IpAddr>,
    guesses_from: Limit<(String, Address)>,
    guesses: Limit<String>,
    whereabouts: Mutex<HashMap<PersonId, (IpAddr, Instant)>>,
}

impl Default for Limits {
    fn default() -> Self {
        let limits = |(activity, rate): (Activity, Rate)| {
            (activity, (Limit::new(rate), Limit::new(rate.times(PEOPLE_PER_ADDRESS))))
        };
        Self {
            activities: ACTIVITIES.map(limits).into(),
            guests: Limit::new(Rate::new(400, 5000)),
            sign_ups: Limit::new(Rate::new(200, 10_000)),
            sign_ins: Limit::new(Rate::new(400, 2000)),
            guesses_from: Limit::new(GUESSES),
            guesses: Limit::new(GUESSES.times(ADDRESSES_PER_NAME)),
            whereabouts: Mutex::default(),
        }
    }
}

impl Limits {
    /// Counts one use, or refuses it with [`Error::TooFast`]. It also counts against the address
    /// where the person was last seen.
    pub fn check(&self, activity: Activity, person: PersonId) -> Result<()> {
        let (personal, shared) = &self.activities[&activity];
        personal.check(&person)?;
        let seen = self.whereabouts().get(&person).copied();
        seen.map_or(Ok(()), |(ip, _)| shared.check(&ip))
    }

    pub fn check_entry(&self, entry: Entry, from: Address) -> Result<()> {
        let Address::Remote(ip) = from else { return Ok(()) };
        match entry {
            Entry::Guest => self.guests.check(&ip),
            Entry::SignUp => self.sign_ups.check(&ip),
            Entry::SignIn => self.sign_ins.check(&ip),
        }
    }

    /// Counts an attempt to sign in, alike whether or not the name is anyone's.
    pub fn check_guess(&self, name_key: &str, from: Address) -> Result<()> {
        self.check_entry(Entry::SignIn, from)?;
        self.guesses_from.check(&(name_key.to_owned(), from))?;
        self.guesses.check(&name_key.to_owned())
    }

    pub fn saw(&self, person: PersonId, at: Address) {
        let Address::Remote(ip) = at else { return };
        let mut whereabouts = self.whereabouts();
        // Just before the table would grow.
        if whereabouts.len() == whereabouts.capacity() {
            whereabouts.retain(|_, (_, seen)| seen.elapsed() < WHEREABOUTS_KEPT);
        }
        whereabouts.insert(person, (ip, Instant::now()));
    }

    fn whereabouts(&self) -> MutexGuard<'_, HashMap<PersonId, (IpAddr, Instant)>> {
        self.whereabouts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Copy)]
struct Rate {
    burst: u32,
    one_more_every: Duration,
}

impl Rate {
    const fn new(burst: u32, one_more_every_ms: u64) -> Self {
        Self { burst, one_more_every: Duration::from_millis(one_more_every_ms) }
    }

    fn times(self, factor: u32) -> Self {
        Self { burst: self.burst * factor, one_more_every: self.one_more_every / factor }
    }
}

/// One allowance for each key. Those that have filled up again are forgotten.
struct Limit<Key: Hash + Eq + Clone> {
    allowances: DefaultKeyedRateLimiter<Key>,
    tidy_at: AtomicUsize,
}

impl<Key: Hash + Eq + Clone> Limit<Key> {
    fn new(Rate { burst, one_more_every }: Rate) -> Self {
        let quota = Option::zip(Quota::with_period(one_more_every), NonZeroU32::new(burst));
        let (quota, burst) = quota.expect("no rate is zero");
        Self {
            allowances: DefaultKeyedRateLimiter::keyed(quota.allow_burst(burst)),
            tidy_at: SMALL.into(),
        }
    }

    fn check(&self, key: &Key) -> Result<()> {
        if self.allowances.len() >= self.tidy_at.load(Relaxed) {
            self.allowances.retain_recent();
            self.allowances.shrink_to_fit();
            self.tidy_at.store(SMALL.max(self.allowances.len() * 2), Relaxed);
        }
        self.allowances.check_key(key).map_err(|refusal| {
            let wait = refusal.wait_time_from(self.allowances.clock().now());
            Error::TooFast { wait_seconds: wait.as_secs() as u32 + 1 }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn remote(last: u8) -> Address {
        IpAddr::from([192, 0, 2, last]).into()
    }

    /// How many attempts in a row succeed, up to a bound.
    fn allowed(mut attempt: impl FnMut() -> Result<()>) -> usize {
        (0..100_000).take_while(|_| attempt().is_ok()).count()
    }

    #[test]
    fn a_class_behind_one_address_meets_only_personal_limits() {
        let (limits, school) = (Limits::default(), remote(1));
        for pupil in (0..40).map(PersonId) {
            limits.saw(pupil, school);
            for (activity, rate) in ACTIVITIES {
                assert!(allowed(|| limits.check(activity, pupil)) >= rate.burst as usize);
            }
            for _attempt in 0..5 {
                limits.check_entry(Entry::Guest, school).unwrap();
                limits.check_entry(Entry::SignUp, school).unwrap();
                limits.check_guess(&format!("Pupil {}", pupil.0), school).unwrap();
            }
        }
    }

    #[test]
    fn new_guests_at_one_address_share_an_allowance() {
        let (limits, mut guests) = (Limits::default(), (0..).map(PersonId));
        let mut act_as_a_newcomer = |from| {
            let guest = guests.next().unwrap();
            limits.saw(guest, from);
            limits.check(Activity::Confirmation, guest)
        };
        assert!((500..1000).contains(&allowed(|| act_as_a_newcomer(remote(1)))));
        assert_eq!(act_as_a_newcomer(remote(2)), Ok(()));
        assert_eq!(act_as_a_newcomer(Address::Local), Ok(()));
    }

    #[test]
    fn this_machine_may_enter_as_often_as_it_likes() {
        let (limits, here) = (Limits::default(), IpAddr::from([127, 0, 0, 1]).into());
        for entry in [Entry::Guest, Entry::SignUp, Entry::SignIn] {
            assert!(allowed(|| limits.check_entry(entry, remote(1))) < 500);
            assert_eq!(allowed(|| limits.check_entry(entry, here)), 100_000);
        }
    }

    #[test]
    fn guessing_a_password_is_slowed_without_locking_its_owner_out() {
        let limits = Limits::default();
        let guess = |from| limits.check_guess("anna", from);
        assert_eq!(allowed(|| guess(remote(1))), 10);
        assert!(matches!(guess(remote(1)), Err(Error::TooFast { wait_seconds: 1..=30 })));
        assert_eq!(guess(remote(2)), Ok(()));
        let from_everywhere: usize = (3..100).map(|last| allowed(|| guess(remote(last)))).sum();
        assert!(from_everywhere < 100, "{from_everywhere}");
    }

    #[test]
    fn allowances_that_have_refilled_are_forgotten() {
        let limit = Limit::new(Rate { burst: 1, one_more_every: Duration::from_nanos(1) });
        (0..20 * SMALL).for_each(|key| limit.check(&key).unwrap());
        assert!(limit.allowances.len() <= SMALL);
    }
}
