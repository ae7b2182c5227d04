//! One connection to one node, carrying one request at a time.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use bytes::{BufMut, Bytes};
use kafka_protocol::messages::{ApiVersionsRequest, RequestHeader, ResponseHeader};
use kafka_protocol::protocol::{Decodable, Encodable, HeaderVersion, Request, StrBytes, VersionRange};
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::{Error, Result, check};
use crate::model::Address;

const CLIENT: StrBytes = StrBytes::from_static_str("ottla");
/// The oldest version of ApiVersions that names the client. Every supported Kafka has it.
const HANDSHAKE_VERSION: i16 = 3;
/// Metadata for a million partitions is about half of this.
const MAX_RESPONSE_BYTES: u32 = 100 << 20;

pub struct Connection {
    address: Address,
    stream: TlsStream<TcpStream>,
    versions: HashMap<i16, VersionRange>,
    correlation_id: i32,
}

impl Connection {
    pub async fn open(address: &Address, tls: &Arc<ClientConfig>) -> Result<Self> {
        let connect = async {
            let name = ServerName::try_from(address.host.clone()).map_err(io::Error::other)?;
            let socket = TcpStream::connect((address.host.as_str(), address.port)).await?;
            socket.set_nodelay(true)?;
            TlsConnector::from(tls.clone()).connect(name, socket).await
        };
        let stream = connect.await.map_err(|error| Error::Unreachable(address.clone(), error))?;
        let mut connection = Self { address: address.clone(), stream, versions: HashMap::new(), correlation_id: 0 };
        let request = ApiVersionsRequest::default()
            .with_client_software_name(CLIENT)
            .with_client_software_version(env!("CARGO_PKG_VERSION").into());
        let response = connection.exchange(&request, HANDSHAKE_VERSION).await?;
        check(response.error_code, None)?;
        for api in response.api_keys {
            connection.versions.insert(api.api_key, VersionRange { min: api.min_version, max: api.max_version });
        }
        Ok(connection)
    }

    /// Sends `request` at the highest version that both sides have.
    pub async fn call<R: Request>(&mut self, request: &R) -> Result<R::Response> {
        match self.versions.get(&R::KEY).map(|theirs| theirs.intersect(&R::VERSIONS)) {
            Some(common) if !common.is_empty() => self.exchange(request, common.max).await,
            _ => Err(Error::Protocol(format!("{} does not serve API {}", self.address, R::KEY))),
        }
    }

    async fn exchange<R: Request>(&mut self, request: &R, version: i16) -> Result<R::Response> {
        let malformed = |error: anyhow::Error| Error::Protocol(format!("API {} v{version}: {error}", R::KEY));
        self.correlation_id = self.correlation_id.wrapping_add(1);
        let header = RequestHeader::default()
            .with_request_api_key(R::KEY)
            .with_request_api_version(version)
            .with_correlation_id(self.correlation_id)
            .with_client_id(Some(CLIENT));
        let mut frame = Vec::new();
        let size = header.compute_size(R::header_version(version)).map_err(malformed)?
            + request.compute_size(version).map_err(malformed)?;
        frame.put_u32(size as u32);
        header.encode(&mut frame, R::header_version(version)).map_err(malformed)?;
        request.encode(&mut frame, version).map_err(malformed)?;

        let mut reply = self.transfer(&frame).await.map_err(|error| Error::Unreachable(self.address.clone(), error))?;
        let header = ResponseHeader::decode(&mut reply, R::Response::header_version(version)).map_err(malformed)?;
        if header.correlation_id != self.correlation_id {
            return Err(Error::Protocol(format!("{} answered another request", self.address)));
        }
        R::Response::decode(&mut reply, version).map_err(malformed)
    }

    async fn transfer(&mut self, frame: &[u8]) -> io::Result<Bytes> {
        self.stream.write_all(frame).await?;
        self.stream.flush().await?;
        let size = self.stream.read_u32().await?;
        if size > MAX_RESPONSE_BYTES {
            return Err(io::Error::other(format!("the answer has {size} bytes; the limit is {MAX_RESPONSE_BYTES}")));
        }
        let mut reply = vec![0; size as usize];
        self.stream.read_exact(&mut reply).await?;
        Ok(reply.into())
    }
}
