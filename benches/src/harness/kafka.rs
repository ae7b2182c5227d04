//! One connection to a broker, as a super user.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bytes::{Bytes, BytesMut};
use k8s_openapi::api::core::v1::Secret;
use kafka_protocol::messages::{
    DescribeAclsRequest, DescribeUserScramCredentialsRequest, MetadataRequest, RequestHeader, ResponseHeader,
};
use kafka_protocol::protocol::{Decodable, Encodable, HeaderVersion, Request};
use kube::{Api, Client};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::{ClientConfig, RootCertStore};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::clusters::{ADMIN_SECRET, PORT, broker_host};
use super::watch::eventually;
use super::workload::ACLS_A_USER;

pub struct Connection(TlsStream<TcpStream>);

impl Connection {
    pub async fn open(client: &Client, namespace: &str) -> Result<Self> {
        let secret = Api::<Secret>::namespaced(client.clone(), namespace).get(ADMIN_SECRET).await?;
        let data = secret.data.unwrap_or_default();
        let pem = |key| data.get(key).map(|value| &value.0).with_context(|| format!("{ADMIN_SECRET} has no {key}"));
        let mut roots = RootCertStore::empty();
        for certificate in CertificateDer::pem_slice_iter(pem("ca.crt")?) {
            roots.add(certificate?)?;
        }
        let chain = CertificateDer::pem_slice_iter(pem("tls.crt")?).collect::<Result<_, _>>()?;
        let key = PrivateKeyDer::from_pem_slice(pem("tls.key")?)?;
        #[expect(deprecated, reason = "ring is the provider that kube is built with")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_client_auth_cert(chain, key)?;

        let host = broker_host(namespace, 0);
        let tcp = TcpStream::connect((host.as_str(), PORT)).await.with_context(|| format!("connecting to {host}"))?;
        tcp.set_nodelay(true)?;
        Ok(Self(TlsConnector::from(Arc::new(config)).connect(ServerName::try_from(host)?, tcp).await?))
    }

    pub async fn send<R: Request>(&mut self, version: i16, request: &R) -> Result<R::Response> {
        let mut body = BytesMut::new();
        let header = RequestHeader::default().with_request_api_key(R::KEY).with_request_api_version(version);
        header.encode(&mut body, R::header_version(version))?;
        request.encode(&mut body, version)?;
        self.0.write_all(&[&u32::try_from(body.len())?.to_be_bytes()[..], &body].concat()).await?;
        self.0.flush().await?;

        let mut reply = vec![0; usize::try_from(self.0.read_u32().await?)?];
        self.0.read_exact(&mut reply).await?;
        let mut reply = Bytes::from(reply);
        ResponseHeader::decode(&mut reply, R::Response::header_version(version))?;
        R::Response::decode(&mut reply, version)
    }
}

/// Waits until Kafka itself lists three brokers and `topics` topics, so that no figure rests on a status alone.
pub async fn expect_topics(client: &Client, namespace: &str, topics: usize) -> Result<()> {
    eventually(&format!("Kafka to list 3 brokers and {topics} topics"), async || {
        let request = MetadataRequest::default().with_topics(None).with_allow_auto_topic_creation(false);
        let metadata = Connection::open(client, namespace).await?.send(12, &request).await?;
        let (brokers, found) = (metadata.brokers.len(), metadata.topics.iter().filter(|it| !it.is_internal).count());
        ensure!((brokers, found) == (3, topics), "it lists {brokers} brokers and {found} topics");
        Ok(())
    })
    .await
}

/// Waits until Kafka itself has the ACLs of `users` users, and `passwords` passwords.
pub async fn expect_users(client: &Client, namespace: &str, users: usize, passwords: usize) -> Result<()> {
    const ANY: i8 = 1;
    let all_acls = DescribeAclsRequest::default()
        .with_resource_type_filter(ANY)
        .with_resource_name_filter(None)
        .with_pattern_type_filter(ANY)
        .with_principal_filter(None)
        .with_host_filter(None)
        .with_operation(ANY)
        .with_permission_type(ANY);
    let all_passwords = DescribeUserScramCredentialsRequest::default().with_users(None);
    let expected = (users * ACLS_A_USER, passwords);
    eventually(&format!("Kafka to list {} ACLs and {passwords} passwords", expected.0), async || {
        let mut kafka = Connection::open(client, namespace).await?;
        let acls: usize = kafka.send(3, &all_acls).await?.resources.iter().map(|resource| resource.acls.len()).sum();
        let passwords = kafka.send(0, &all_passwords).await?.results.len();
        ensure!((acls, passwords) == expected, "it lists {acls} ACLs and {passwords} passwords");
        Ok(())
    })
    .await
}
