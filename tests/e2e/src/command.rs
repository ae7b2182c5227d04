//! Runs other programs, under a deadline.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{self, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::sandbox;
use crate::wait::seconds;

pub fn kubectl(args: &[&str]) -> Command {
    Command::new("kubectl").args(args)
}

pub fn helm(args: &[&str]) -> Command {
    Command::new("helm").args(args)
}

#[must_use]
pub struct Command {
    program: String,
    args: Vec<String>,
    input: String,
    deadline: Duration,
}

pub struct Output {
    command: String,
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// A program that runs until this is dropped.
pub struct Background(process::Child);

impl Command {
    #[track_caller]
    pub fn new(program: &str) -> Self {
        // The tests delete CRDs and namespaces, so they must never reach a cluster that someone cares about.
        assert!(sandbox::variable("KUBECONFIG").starts_with(&sandbox::state()), "KUBECONFIG is not the sandbox's");
        Self { program: program.into(), args: Vec::new(), input: String::new(), deadline: seconds(150) }
    }

    pub fn args(mut self, args: &[&str]) -> Self {
        self.args.extend(args.iter().map(|arg| arg.to_string()));
        self
    }

    pub fn input(mut self, text: impl ToString) -> Self {
        self.input = text.to_string();
        self
    }

    pub fn deadline(mut self, deadline: Duration) -> Self {
        self.deadline = deadline;
        self
    }

    /// Leaves it running, with its output in the file `log`.
    pub fn start(self, log: &str) -> Background {
        let log = File::create(log).expect("creating a log");
        let mut command = process::Command::new(&self.program);
        command.args(&self.args).stdin(Stdio::null()).stdout(log.try_clone().expect("sharing a log")).stderr(log);
        Background(command.spawn().unwrap_or_else(|error| panic!("cannot start {}: {error}", self.program)))
    }

    /// Runs it to its end, whatever its exit code.
    #[track_caller]
    pub fn run(self) -> Output {
        let command = format!("{} {}", self.program, self.args.join(" "));
        let mut child = process::Command::new(&self.program)
            .args(&self.args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start `{command}`: {error}"));
        let mut stdin = child.stdin.take().expect("stdin is piped");
        thread::spawn(move || stdin.write_all(self.input.as_bytes()));
        let stdout = drain(child.stdout.take().expect("stdout is piped"));
        let stderr = drain(child.stderr.take().expect("stderr is piped"));

        let start = Instant::now();
        let status = loop {
            match child.try_wait().expect("waiting for a child") {
                Some(status) => break Some(status),
                None if start.elapsed() < self.deadline => thread::sleep(Duration::from_millis(5)),
                None => {
                    child.kill().and_then(|()| child.wait()).expect("ending a child");
                    break None;
                }
            }
        };
        let (stdout, stderr) = (stdout.join().expect("reading stdout"), stderr.join().expect("reading stderr"));
        let Some(status) = status else { panic!("`{command}` outlasted {:?}:\n{stdout}{stderr}", self.deadline) };
        Output { command, succeeded: status.success(), stdout, stderr }
    }

    /// Fails unless it succeeds. Returns its standard output.
    #[track_caller]
    pub fn ok(self) -> String {
        self.run().ok()
    }

    /// Fails unless it fails. Returns its complaint.
    #[track_caller]
    pub fn refused(self) -> String {
        let output = self.run();
        assert!(!output.succeeded, "`{}` should have failed:\n{}", output.command, output.text());
        output.text()
    }

    /// Fails unless it succeeds. Returns its standard error, where kubectl prints warnings.
    #[track_caller]
    pub fn warnings(self) -> String {
        let output = self.run();
        let warnings = output.stderr.clone();
        output.ok();
        warnings
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.args(&["-o", "json"]).ok()).expect("the output is JSON")
    }

    /// The items of a `kubectl get` that lists.
    #[track_caller]
    pub fn items(self) -> Vec<Value> {
        match self.json()["items"].take() {
            Value::Array(items) => items,
            other => panic!("expected a list, not {other}"),
        }
    }
}

impl Output {
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// For a probe: the standard output, or the complaint.
    pub fn result(self) -> Result<String, String> {
        if self.succeeded { Ok(self.stdout) } else { Err(format!("`{}` failed:\n{}", self.command, self.text())) }
    }

    #[track_caller]
    fn ok(self) -> String {
        match self.result() {
            Ok(stdout) => stdout,
            Err(complaint) => panic!("{complaint}"),
        }
    }
}

impl Background {
    #[track_caller]
    pub fn signal(&self, signal: &str) {
        Command::new("kill").args(&["-s", signal, &self.0.id().to_string()]).ok();
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn drain(mut pipe: impl Read + Send + 'static) -> thread::JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).expect("reading from a child");
        String::from_utf8_lossy(&bytes).into_owned()
    })
}
