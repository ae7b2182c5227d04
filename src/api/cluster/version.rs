//! Kafka's releases, and the metadata versions that they know.

use std::fmt;

/// The version of a new cluster that names none.
pub const DEFAULT: Version = Version { release: Release(4, 4), patch: 0 };
/// The first release that the operator can run.
pub const OLDEST: Release = Release(4, 1);

/// Each metadata version's release and its IV number, by feature level. Kafka's protocol has only the levels.
const METADATA_VERSIONS: [(i16, Release, u16); 9] = [
    (25, Release(4, 0), 3),
    (26, Release(4, 1), 0),
    (27, Release(4, 1), 1),
    (28, Release(4, 2), 0),
    (29, Release(4, 2), 1),
    (30, Release(4, 3), 0),
    (31, Release(4, 4), 0),
    (32, Release(4, 4), 1),
    (33, Release(4, 4), 2),
];

/// The levels of other features that [`OLDEST`] lacks, and the first release with each.
const FEATURES: [(&str, i16, Release); 2] =
    [("streams.version", 1, Release(4, 2)), ("share.version", 2, Release(4, 4))];

/// Such as 4.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u16, pub u16);

impl Release {
    pub fn parse(text: &str) -> Option<Self> {
        let (major, minor) = text.split_once('.')?;
        Some(Self(major.parse().ok()?, minor.parse().ok()?))
    }

    /// The first release that has a metadata level, if this operator knows the level.
    pub fn of_level(level: i16) -> Option<Self> {
        METADATA_VERSIONS.iter().find(|(known, ..)| *known == level).map(|(_, release, _)| *release)
    }

    /// The first release that has `level` of a feature other than the metadata version, if that is after [`OLDEST`].
    pub fn of_feature(name: &str, level: i16) -> Option<Self> {
        FEATURES.iter().filter(|(known, from, _)| *known == name && level >= *from).map(|(.., release)| *release).max()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// Such as 4.4.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub release: Release,
    pub patch: u16,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        let (release, patch) = text.rsplit_once('.')?;
        Some(Self { release: Release::parse(release)?, patch: patch.parse().ok()? })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.release, self.patch)
    }
}

/// Such as 4.4-IV2, or 4.4 for the newest of that release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MetadataVersion {
    pub release: Release,
    pub iv: Option<u16>,
}

impl MetadataVersion {
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once("-IV") {
            Some((release, iv)) => Some(Self { release: Release::parse(release)?, iv: Some(iv.parse().ok()?) }),
            None => Some(Self { release: Release::parse(text)?, iv: None }),
        }
    }

    pub fn of_level(level: i16) -> Option<Self> {
        let (_, release, iv) = METADATA_VERSIONS.iter().find(|(known, ..)| *known == level)?;
        Some(Self { release: *release, iv: Some(*iv) })
    }

    /// Its feature level, if this operator knows it.
    pub fn level(self) -> Option<i16> {
        let named =
            |(_, release, iv): &&(i16, Release, u16)| *release == self.release && self.iv.is_none_or(|n| n == *iv);
        METADATA_VERSIONS.iter().filter(named).map(|(level, ..)| *level).max()
    }

    /// Whether it is the newest of a release after those that this operator knows. The nodes then tell its level.
    pub fn is_future(self) -> bool {
        self.iv.is_none() && METADATA_VERSIONS.iter().all(|(_, release, _)| *release < self.release)
    }
}

impl fmt::Display for MetadataVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.iv {
            Some(iv) => write!(f, "{}-IV{iv}", self.release),
            None => self.release.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_alone_means_its_newest_metadata_version() {
        let level = |text| MetadataVersion::parse(text).unwrap().level();
        assert_eq!(
            [level("4.4"), level("4.4-IV0"), level("4.3"), level("4.3-IV7")],
            [Some(33), Some(31), Some(30), None]
        );
        assert_eq!(MetadataVersion::of_level(29).unwrap().to_string(), "4.2-IV1");
    }

    #[test]
    fn versions_compare_as_numbers() {
        assert!(Version::parse("4.10.0") > Version::parse("4.9.12"));
    }
}
