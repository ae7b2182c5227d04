mod certificates;
mod fixture;
mod identity;
mod roll;
mod settings;
mod spec;

use serde_json::json;

use self::fixture::*;
use super::{Step, plan};
use crate::api::Reason;
use crate::cluster::layout::Group;
use crate::cluster::world::World;
use crate::model::NodeId;
