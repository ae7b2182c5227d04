//! Features, disks and leaders.

use kafka_protocol::messages::elect_leaders_request::TopicPartitions;
use kafka_protocol::messages::update_features_request::FeatureUpdateKey;
use kafka_protocol::messages::{
    ApiVersionsRequest, DescribeLogDirsRequest, ElectLeadersRequest, UpdateFeaturesRequest,
};

use crate::kafka::{Admin, Result, TIMEOUT_MS, by_records, check, text, topic_name};
use crate::model::nodes::{Features, METADATA_VERSION};

const UPGRADE: i8 = 1;
/// Kafka refuses this kind of downgrade if it would lose metadata.
const SAFE_DOWNGRADE: i8 = 2;

impl Admin {
    pub async fn features(&self) -> Result<Features> {
        let request = ApiVersionsRequest::default()
            .with_client_software_name(text("ottla"))
            .with_client_software_version(text(env!("CARGO_PKG_VERSION")));
        let response = self.call(&request).await?;
        check(response.error_code, None)?;
        Ok(Features {
            finalized: response
                .finalized_features
                .iter()
                .map(|key| (key.name.to_string(), key.max_version_level))
                .collect(),
            supported: response.supported_features.iter().map(|key| (key.name.to_string(), key.max_version)).collect(),
        })
    }

    pub async fn change_metadata_version(&self, from: i16, to: i16) -> Result<()> {
        let update = FeatureUpdateKey::default()
            .with_feature(text(METADATA_VERSION))
            .with_max_version_level(to)
            .with_upgrade_type(if to < from { SAFE_DOWNGRADE } else { UPGRADE });
        let request = UpdateFeaturesRequest::default().with_timeout_ms(TIMEOUT_MS).with_feature_updates(vec![update]);
        let response = self.call(&request).await?;
        Ok(check(response.error_code, response.error_message.as_ref())?)
    }

    /// How full this broker's fullest disk is, if it can tell.
    pub async fn disk_used_percent(&self) -> Result<Option<u32>> {
        let response = self.call(&DescribeLogDirsRequest::default().with_topics(Some(Vec::new()))).await?;
        check(response.error_code, None)?;
        let disks = response.results.iter().filter(|disk| disk.error_code == 0 && disk.total_bytes > 0);
        let used = disks.map(|disk| 100 - i128::from(disk.usable_bytes) * 100 / i128::from(disk.total_bytes));
        Ok(used.max().map(|percent| percent.clamp(0, 100) as u32))
    }

    /// Hands partitions, given as topic and index, to their preferred leaders. Kafka skips those that it cannot.
    pub async fn elect_preferred_leaders(&self, partitions: &[(String, i32)]) -> Result<()> {
        for chunk in by_records(partitions, |_| 1) {
            let topics = chunk.chunk_by(|a, b| a.0 == b.0).filter_map(|of_topic| {
                let indexes = of_topic.iter().map(|(_, index)| *index).collect();
                Some(TopicPartitions::default().with_topic(topic_name(&of_topic.first()?.0)).with_partitions(indexes))
            });
            let request = ElectLeadersRequest::default().with_topic_partitions(Some(topics.collect()));
            check(self.call(&request.with_timeout_ms(TIMEOUT_MS)).await?.error_code, None)?;
        }
        Ok(())
    }
}
