//! The ledger itself: other tests trust it, so it must be seen to fail.

use ottla_e2e::ledger::{Fault, NAME};
use ottla_e2e::prelude::*;

#[test]
fn the_ledger_reports_destroyed_records_and_no_others() {
    let cluster = Cluster::shared();
    let mut ledger = Ledger::open(&cluster);
    cluster.admin().delete_records(NAME, 2);
    ledger.reconnect();

    let report = ledger.close();
    assert!(report.faults.iter().any(|fault| matches!(fault, Fault::Lost { .. })), "{report}");
    assert!(report.faults.iter().all(|fault| matches!(fault, Fault::Lost { partition: 2, .. })), "{report}");
}
