//! `mathlift convert`: tells the user what its worker does.

use std::process::ExitCode;

use anyhow::Result;

use crate::interruption::Interruption;
use crate::options::ConvertOptions;
use crate::report::{say, warn};
use crate::worker::{Event, Supervisor};

pub fn run(options: &ConvertOptions) -> Result<ExitCode> {
    let interruption = Interruption::catch()?;
    let supervisor = Supervisor {
        // Those after the program's name and the command's.
        arguments: wild::args_os().skip(2).collect(),
        folder: ".".as_ref(),
        counts_pages: false,
        is_interrupted: &|| interruption.has_come(),
    };
    let (mut has_failed, mut unfinished) = (false, None);
    supervisor.convert(&options.tasks(), &mut |event| {
        has_failed |= event.is_fault();
        match &event {
            Event::Writing(format, name) => unfinished = Some(format!("{format} for {name}")),
            Event::Advanced(..) => {}
            _ => unfinished = None,
        }
        let is_result = matches!(event, Event::Wrote(_) | Event::Finished(_));
        event.line().into_iter().for_each(if is_result { say } else { warn });
    })?;
    if interruption.has_come() {
        mathlift_files::sweep(&options.out);
        let Some(output) = unfinished else { interruption.pass_on() };
        warn(format!("Interrupted: {output} was not written. Run again; what has been spoken so far is kept."));
        has_failed = true;
    }
    Ok(ExitCode::from(u8::from(has_failed)))
}
