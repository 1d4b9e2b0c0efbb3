//! `man`: the manual page, made from the help texts.

use std::io::{self, Write};

use super::{EXAMPLES, command};

/// One page for the command and all its subcommands.
pub fn write(out: &mut dyn Write) -> io::Result<()> {
    let mut root = command().disable_help_subcommand(true);
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    writeln!(out, ".SH SYNOPSIS\n\\fBknightmoves\\fR [\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] [\\fIFILE\\fR]...")?;
    page.render_description_section(out)?;
    let verbatim = |out: &mut dyn Write, text: &str| {
        let text = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
        writeln!(out, ".PP\n.nf\n{text}\n.fi")
    };
    for (heading, text) in EXAMPLES.split("\n\n").filter_map(|section| section.split_once(":\n")) {
        writeln!(out, ".SH {}", heading.to_uppercase())?;
        verbatim(out, text)?;
    }
    for command in root.get_subcommands_mut() {
        writeln!(out, ".SH {}", command.get_name().to_uppercase())?;
        let about = command.get_long_about().or(command.get_about()).map(ToString::to_string);
        writeln!(out, "{}", about.unwrap_or_default())?;
        verbatim(out, &command.render_usage().to_string())?;
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        out.write_all(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").as_bytes())?;
        verbatim(out, &command.get_after_help().map(ToString::to_string).unwrap_or_default())?;
    }
    Ok(())
}
