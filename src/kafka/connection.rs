//! One connection to one node, carrying one request at a time.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use bytes::{BufMut, Bytes};
use kafka_protocol::messages::{ApiVersionsRequest, DescribeClusterRequest, RequestHeader, ResponseHeader};
use kafka_protocol::protocol::{Decodable, Encodable, HeaderVersion, Request, StrBytes, VersionRange};
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::{Error, Result, Target, check};
use crate::model::Address;

const CLIENT: StrBytes = StrBytes::from_static_str("ottla");
/// The oldest version of ApiVersions that names the client. Every supported Kafka has it.
const HANDSHAKE_VERSION: i16 = 3;
/// Metadata for a million partitions is about half of this.
const MAX_RESPONSE_BYTES: u32 = 100 << 20;

const TLS_ALERT: [u8; 2] = [0x15, 0x03];

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

pub struct Connection {
    address: Address,
    stream: Box<dyn Stream>,
    versions: HashMap<i16, VersionRange>,
    correlation_id: i32,
}

impl Connection {
    pub async fn open(address: &Address, target: &Target, tls: Option<&Arc<ClientConfig>>) -> Result<Self> {
        let stream = connect(address, tls).await.map_err(|error| Error::Unreachable(address.clone(), error))?;
        let mut connection = Self { address: address.clone(), stream, versions: HashMap::new(), correlation_id: 0 };
        let request = ApiVersionsRequest::default()
            .with_client_software_name(CLIENT)
            .with_client_software_version(env!("CARGO_PKG_VERSION").into());
        let response = connection.exchange(&request, HANDSHAKE_VERSION).await?;
        check(response.error_code, None)?;
        for api in response.api_keys {
            connection.versions.insert(api.api_key, VersionRange { min: api.min_version, max: api.max_version });
        }
        if let Some(sasl) = &target.sasl {
            connection.log_in(sasl).await?;
        }
        if let Some(expected) = &target.cluster_id {
            let found = connection.call(&DescribeClusterRequest::default()).await?.cluster_id.to_string();
            if found != *expected {
                return Err(Error::OtherCluster { expected: expected.clone(), found });
            }
        }
        Ok(connection)
    }

    /// The highest version of `R` that both sides have.
    pub fn version<R: Request>(&self) -> Result<i16> {
        match self.versions.get(&R::KEY).map(|theirs| theirs.intersect(&R::VERSIONS)) {
            Some(common) if !common.is_empty() => Ok(common.max),
            _ => Err(Error::Protocol(format!("{} does not serve API {}", self.address, R::KEY))),
        }
    }

    pub async fn call<R: Request>(&mut self, request: &R) -> Result<R::Response> {
        self.exchange(request, self.version::<R>()?).await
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
        if size.to_be_bytes().starts_with(&TLS_ALERT) {
            return Err(io::Error::other("the port expects TLS"));
        }
        if size > MAX_RESPONSE_BYTES {
            return Err(io::Error::other(format!("the answer has {size} bytes; the limit is {MAX_RESPONSE_BYTES}")));
        }
        let mut reply = vec![0; size as usize];
        self.stream.read_exact(&mut reply).await?;
        Ok(reply.into())
    }
}

async fn connect(address: &Address, tls: Option<&Arc<ClientConfig>>) -> io::Result<Box<dyn Stream>> {
    let socket = TcpStream::connect((address.host.as_str(), address.port)).await?;
    socket.set_nodelay(true)?;
    let Some(tls) = tls else { return Ok(Box::new(socket)) };
    let name = ServerName::try_from(address.host.clone()).map_err(io::Error::other)?;
    Ok(Box::new(TlsConnector::from(tls.clone()).connect(name, socket).await?))
}
