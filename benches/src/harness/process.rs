//! CPU time and memory, read from /proc. Inside the sandbox that shows its processes, the pods' too, and no others.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Linux reports CPU time in hundredths of a second, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct Process(pub u32);

impl Process {
    fn all() -> Result<impl Iterator<Item = Self>> {
        Ok(fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).map(Self))
    }

    /// The processes whose command line starts with `words`.
    pub fn find(words: &[&str]) -> Result<Vec<Self>> {
        let prefix = words.join("\0") + "\0";
        Ok(Self::all()?.filter(|process| process.read("cmdline").is_ok_and(|line| line.starts_with(&prefix))).collect())
    }

    /// User and system time so far, with that of its ended children: Strimzi's certificates are made by `openssl`.
    pub fn cpu(self) -> Result<Duration> {
        parse_cpu(&self.read("stat")?).context("no CPU time in /proc/PID/stat")
    }

    /// The most that it ever had resident.
    pub fn peak_mebibytes(self) -> Result<f64> {
        let status = self.read("status")?;
        let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        Ok(field.context("no VmHWM in /proc/PID/status")?.trim().parse::<f64>()? / 1024.0)
    }

    fn read(self, file: &str) -> Result<String> {
        fs::read_to_string(format!("/proc/{}/{file}", self.0)).with_context(|| format!("process {} has ended", self.0))
    }
}

fn parse_cpu(stat: &str) -> Option<Duration> {
    // The command's name may hold spaces and brackets, so fields are counted from its end.
    let mut times = stat.rsplit_once(')')?.1.split_whitespace().skip(11);
    (0..4).map(|_| Some(TICK * times.next()?.parse::<u32>().ok()?)).sum()
}

/// Waits until the sandbox is quiet. Brokers open logs long after a topic is Ready, which would slow the next step.
pub async fn settle() -> Result<()> {
    const WINDOW: Duration = Duration::from_millis(500);
    const QUIET_CORES: f64 = 0.5;
    const DEADLINE: Duration = Duration::from_secs(30);

    let start = Instant::now();
    loop {
        let before: Vec<_> = Process::all()?.filter_map(|process| Some((process, process.cpu().ok()?))).collect();
        tokio::time::sleep(WINDOW).await;
        let used = before.iter().filter_map(|(process, before)| process.cpu().ok()?.checked_sub(*before));
        let cores = used.sum::<Duration>().div_duration_f64(WINDOW);
        if cores < QUIET_CORES {
            return Ok(());
        }
        if start.elapsed() > DEADLINE {
            eprintln!("  the sandbox still uses {cores:.1} cores after {DEADLINE:?}; going on");
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpu_time_is_user_plus_system_with_children_whatever_the_name() {
        let stat = "7 (a) b) S 1 7 7 0 -1 4194560 900 0 0 0 120 35 8 9 20 0 3 0 100";
        assert_eq!(parse_cpu(stat), Some(Duration::from_millis(1720)));
    }
}
