//! A certificate authority that the operator knows nothing of.

use crate::Scratch;
use crate::command::Command;

pub struct Authority {
    folder: Scratch,
}

/// A certificate and its PKCS#8 key, as PEM.
pub struct Identity {
    pub certificate: String,
    pub key: String,
}

impl Authority {
    #[track_caller]
    pub fn create() -> Self {
        let authority = Self { folder: Scratch::create() };
        authority.certify("foreign-ca", &[]);
        authority
    }

    pub fn certificate(&self) -> String {
        self.folder.read("foreign-ca.crt")
    }

    /// For a client named `name`, or a server at `ip`.
    #[track_caller]
    pub fn issue(&self, name: &str, ip: &str) -> Identity {
        let (certificate, key) = (self.folder.path("foreign-ca.crt"), self.folder.path("foreign-ca.key"));
        let address = format!("subjectAltName=IP:{ip}");
        self.certify(
            name,
            &["-CA", &certificate, "-CAkey", &key, "-addext", "basicConstraints=CA:FALSE", "-addext", &address],
        )
    }

    #[track_caller]
    fn certify(&self, name: &str, args: &[&str]) -> Identity {
        let (certificate, key) = (format!("{name}.crt"), format!("{name}.key"));
        Command::new("openssl")
            .args(&["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"])
            .args(&["-subj", &format!("/CN={name}")])
            .args(&["-out", &self.folder.path(&certificate), "-keyout", &self.folder.path(&key)])
            .args(args)
            .ok();
        Identity { certificate: self.folder.read(&certificate), key: self.folder.read(&key) }
    }
}
