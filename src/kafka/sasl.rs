//! Logging in with a password.

use kafka_protocol::messages::{SaslAuthenticateRequest, SaslHandshakeRequest};
use rsasl::prelude::{Mechname, SASLClient, SASLConfig};

use super::connection::Connection;
use super::target::Sasl;
use super::{Error, Result, check, text};

impl Connection {
    pub(super) async fn log_in(&mut self, sasl: &Sasl) -> Result<()> {
        let failed = |error: &dyn std::error::Error| Error::Protocol(format!("{} failed: {error}", sasl.mechanism));
        let handshake = self.call(&SaslHandshakeRequest::default().with_mechanism(text(&sasl.mechanism))).await?;
        check(handshake.error_code, None)?;
        let config = SASLConfig::with_credentials(None, sasl.username.clone(), sasl.password.clone());
        let mechanism = Mechname::parse(sasl.mechanism.as_bytes()).map_err(|error| failed(&error))?;
        let client = SASLClient::new(config.map_err(|error| failed(&error))?);
        let mut session = client.start_suggested(&[mechanism]).map_err(|error| failed(&error))?;
        let mut challenge = None;
        loop {
            let mut message = Vec::new();
            let state = session.step(challenge.as_deref(), &mut message).map_err(|error| failed(&error))?;
            if state.has_sent_message() {
                let reply = self.call(&SaslAuthenticateRequest::default().with_auth_bytes(message.into())).await?;
                check(reply.error_code, reply.error_message.as_ref())?;
                challenge = Some(reply.auth_bytes);
            }
            if state.is_finished() {
                return Ok(());
            }
        }
    }
}
