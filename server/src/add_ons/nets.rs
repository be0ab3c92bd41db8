//! Adding the Maia nets. All are read and checked before the first is put in place.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use app::add_ons::{AddOn, AddOnFault, Added};
use app::{Error, Result};
use engine::Nets;
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};

use super::source::{Progress, Source};
use crate::data::{DataFolder, sync_file, sync_folder};
use crate::database::failure;
use crate::outside;

const MAKERS: &str = "https://raw.githubusercontent.com/CSSLab/maia-chess/e464f161c295f4246c2082f7b36d646d9bd14e7c/maia_weights";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Each net's rating and SHA-256. They are of the unpacked files, since some browsers unpack what
/// they download.
type Pins<'a> = &'a [(u16, &'a str)];

const PINS: Pins = &[
    (1100, "1a36a309ccd5a65bf8aea0018c33eb74c3e0f7ccf2fa668232a1ae4b173b20c5"),
    (1200, "67c57f99ae554f14b3433aee2ed8669c32d2afb735d62df895c58ac909992793"),
    (1300, "8a086f0481ce5b7deea73e757865859cbc08999c79b25545f218069ae3cee737"),
    (1400, "4b8689f61fa99c693e02f8a94f1f8dd0179a15637ac566fad8b9506e68ea89cc"),
    (1500, "179b81ab2d19a555f3fc85c72669d21f9712964d507bd500408a52a77f077778"),
    (1600, "6ffa8a01a4219e151f1279dcb4bafe31588be2919121e1017f6cd76c7636accc"),
    (1700, "851bf7ab180c8dbfddfca2aaee68c7e0288cc428076867c80c39fbf08b36e5a4"),
    (1800, "a8846b9d806180565c9251dd9a881c591af6623767cfcdbc66c624c8b7cf4cd5"),
    (1900, "e8fe5a7f35594d4190c440a2716fda57ba9d071b26175d509476be7a4fda052a"),
];

pub fn add(data: &DataFolder, from: Option<Source>, progress: &Progress) -> Result<Added> {
    let from =
        from.unwrap_or_else(|| Source::parse(&outside::address("ROOKERY_MAIA_FROM", MAKERS)));
    add_pinned(data, PINS, from, progress)
}

fn add_pinned(data: &DataFolder, pins: Pins, from: Source, progress: &Progress) -> Result<Added> {
    let nets = Nets::in_folder(data.nets());
    let is_sound = |&(rating, hash): &(u16, &str)| {
        fs::read(nets.path(rating)).is_ok_and(|net| hash_of(&net) == hash)
    };
    let mut wanted: Vec<_> =
        pins.iter().filter(|pin| !is_sound(pin)).map(|&(rating, _)| rating).collect();
    let sources = match from {
        Source::Url(url) if !url.rsplit('/').take(1).any(|name| name.contains(".pb")) => {
            let folder = url.trim_end_matches('/');
            wanted
                .iter()
                .map(|rating| Source::Url(format!("{folder}/maia-{rating}.pb.gz")))
                .collect()
        }
        Source::File(ref path, _) if path.is_dir() => {
            nets_in(path).map_err(|cause| from.unreadable(cause))?
        }
        one => vec![one],
    };
    let mut new = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let net = read(source, progress, (index, sources.len()))?;
        let hash = hash_of(&net);
        let &(rating, _) = pins
            .iter()
            .find(|pin| pin.1 == hash)
            .ok_or_else(|| AddOnFault::Wrong(source.name()))?;
        if let Some(place) = wanted.iter().position(|&other| other == rating) {
            new.push((nets.path(wanted.remove(place)), net));
        }
    }
    let store = || {
        fs::create_dir_all(data.nets())?;
        data.adopt(&data.nets());
        let mut drafts = Vec::new();
        for (path, net) in &new {
            let mut draft = tempfile::NamedTempFile::new_in(data.nets())?;
            draft.write_all(net)?;
            sync_file(draft.as_file())?;
            data.adopt(draft.path());
            drafts.push((draft, path));
        }
        drafts.into_iter().try_for_each(|(draft, path)| draft.persist(path).map(drop))?;
        sync_folder(&data.nets())
    };
    store().map_err(failure)?;
    Ok(Added { added: new.len() as u32, ..Added::default() })
}

fn nets_in(folder: &Path) -> io::Result<Vec<Source>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let text = name.to_string_lossy();
        paths.extend(
            (!text.starts_with('.') && AddOn::Maia.may_be_named(&text)).then(|| folder.join(&name)),
        );
    }
    if paths.is_empty() {
        return Err(io::Error::other("it has no file named like maia-1500.pb.gz"));
    }
    paths.sort();
    Ok(paths.into_iter().map(Source::path).collect())
}

fn read(source: &Source, progress: &Progress, place: (usize, usize)) -> Result<Vec<u8>> {
    let (limit, mut file, mut net) = (AddOn::Maia.max_bytes(), Vec::new(), Vec::new());
    source
        .open(limit, progress, place)?
        .read_to_end(&mut file)
        .map_err(|cause| source.fault(cause))?;
    if !file.starts_with(&GZIP_MAGIC) {
        return Ok(file);
    }
    GzDecoder::new(&file[..])
        .take(limit + 1)
        .read_to_end(&mut net)
        .map_err(|cause| source.fault(cause))?;
    if net.len() as u64 > limit { Err(Error::TooLarge { limit }) } else { Ok(net) }
}

fn hash_of(net: &[u8]) -> String {
    hex::encode(Sha256::digest(net))
}

#[cfg(test)]
mod tests {
    use flate2::read::GzEncoder;

    use super::*;
    use crate::outside::mock::{Answer, Mock};

    fn packed(bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        GzEncoder::new(bytes, flate2::Compression::fast())
            .read_to_end(&mut packed)
            .expect("in memory");
        packed
    }

    struct Club(tempfile::TempDir);

    impl Club {
        fn new() -> Self {
            Self(tempfile::tempdir().expect("a folder"))
        }

        /// Sample 1 stands for the net of 1100, and sample 2 for that of 1200.
        fn add(&self, from: &str) -> Result<u32> {
            let hashes = [1, 2].map(|seed| hash_of(&maia::sample::net(seed)));
            let data = DataFolder::locate(Some(self.0.path().join("club"))).expect("a path");
            let pins = [(1100, hashes[0].as_str()), (1200, hashes[1].as_str())];
            add_pinned(&data, &pins, Source::parse(from), &Progress::default()).map(|it| it.added)
        }

        fn files(&self) -> usize {
            fs::read_dir(self.0.path().join("club/nets")).map_or(0, Iterator::count)
        }
    }

    #[test]
    fn only_the_nets_that_are_missing_or_damaged_are_fetched() {
        let mock = Mock::start(|request| {
            Answer::ok(packed(&maia::sample::net(1 + u64::from(request.contains("1200")))))
        });
        let club = Club::new();
        assert_eq!([club.add(&mock.url), club.add(&mock.url)], [Ok(2), Ok(0)]);
        fs::write(club.0.path().join("club/nets/maia-1200.pb"), "damaged").unwrap();
        assert_eq!(club.add(&format!("{}/", mock.url)), Ok(1));
        assert_eq!((mock.requests().len(), club.files()), (3, 2));
    }

    #[test]
    fn a_failed_cut_wrong_or_huge_download_says_which_and_leaves_nothing() {
        let second = packed(&maia::sample::net(2));
        for (answer, cause) in [
            (Answer::status(404), "maia-1200.pb.gz (http status: 404)"),
            (Answer::ok(second.clone()).cut_at(500), "maia-1200.pb.gz is cut short"),
            (Answer::ok(&second[..500]), "maia-1200.pb.gz is cut short"),
            (
                Answer::ok("<html>Sign in to the school's network"),
                "maia-1200.pb.gz is not that add-on",
            ),
            (Answer::ok(packed(&maia::sample::net(3))), "maia-1200.pb.gz is not that add-on"),
            (Answer::ok(vec![0; 5 << 20]), "larger than"),
            (Answer::ok(packed(&vec![0; 5 << 20])), "larger than"),
        ] {
            let first = Answer::ok(packed(&maia::sample::net(1)));
            let mock =
                Mock::start(
                    move |request| {
                        if request.contains("1100") { first.clone() } else { answer.clone() }
                    },
                );
            let club = Club::new();
            let said = club.add(&mock.url).unwrap_err().to_string();
            assert!(said.contains(cause), "{said}");
            assert_eq!(club.files(), 0);
        }
    }

    #[test]
    fn a_folder_gives_its_nets_however_they_were_saved() {
        let club = Club::new();
        let from = club.0.path().to_str().unwrap();
        assert!(club.add(from).unwrap_err().to_string().contains("no file named like"));
        for (name, bytes) in [
            ("maia-1100 (1).pb.gz", packed(&maia::sample::net(1))),
            ("maia-1100.pb.gz", packed(&maia::sample::net(1))),
            ("MAIA-1200.PB", maia::sample::net(2)),
            ("._maia-1100.pb.gz", b"a Mac's note".to_vec()),
            ("maia-vectors.json", b"[]".to_vec()),
        ] {
            fs::write(club.0.path().join(name), bytes).unwrap();
        }
        assert_eq!((club.add(from), club.files()), (Ok(2), 2));
    }
}
