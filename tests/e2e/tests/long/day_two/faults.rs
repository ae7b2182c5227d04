//! Things that go wrong, inside the sandbox. Each lasts until it is dropped.

use std::fs;

use ottla_e2e::command::Command;
use ottla_e2e::prelude::*;
use ottla_e2e::sandbox;

/// Runs these commands when it is dropped.
#[must_use]
pub struct Fault(Vec<Command>);

impl Drop for Fault {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|repair| drop(repair.run()));
    }
}

#[track_caller]
pub fn stop_dns() -> Fault {
    pause(&pid_in("coredns.pid"))
}

/// The brokers on a Kubernetes node cannot fetch from the others, though they run and follow the quorum.
#[track_caller]
pub fn stop_replication(host: &str) -> Fault {
    let operator = Operator::installed().leader().text("/status/podIP");
    filter(host, &[&["-o", "eth0", "-p", "tcp", "--dport", "9091", "!", "-s", &operator, "-j", "DROP"]])
}

/// No pod is scheduled on these Kubernetes nodes. A node's volume ties it to one, so it stays down once it is deleted.
#[track_caller]
pub fn cordon(hosts: &[&str]) -> Fault {
    kubectl(&["cordon"]).args(hosts).ok();
    Fault(vec![kubectl(&["uncordon"]).args(hosts)])
}

#[track_caller]
pub fn host_of(pod: &Object) -> String {
    pod.text("/spec/nodeName")
}

#[track_caller]
fn pause(process: &str) -> Fault {
    Command::new("kill").args(&["-s", "STOP", process]).ok();
    Fault(vec![Command::new("kill").args(&["-s", "CONT", process])])
}

#[track_caller]
fn filter(host: &str, rules: &[&[&str]]) -> Fault {
    let process = pid_in(&format!("{host}/pid"));
    let iptables = |verb, rule: &[&str]| {
        Command::new("nsenter").args(&["-t", &process, "-n", "iptables", verb, "FORWARD"]).args(rule)
    };
    let fault = Fault(Vec::from_iter(rules.iter().map(|rule| iptables("-D", rule))));
    rules.iter().for_each(|rule| drop(iptables("-I", rule).ok()));
    fault
}

#[track_caller]
fn pid_in(file: &str) -> String {
    fs::read_to_string(format!("{}/{file}", sandbox::state())).expect("the sandbox has this process").trim().into()
}
