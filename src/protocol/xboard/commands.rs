//! Decides when each command is obeyed, and by whom.

use std::io;

use super::output::{complain, say};
use super::{Input, Mode, XBoardSession};
use crate::board::Color;

impl XBoardSession {
    pub(super) fn read(&mut self, input: Input) -> io::Result<()> {
        let Input::Line(line) = input else {
            return complain("too long", "a line over 1 MiB was skipped");
        };
        match first_word(&line).0 {
            "?" => return self.move_now(),
            "force" | "new" | "result" if self.is_thinking() => self.job = None,
            _ => {}
        }
        self.waiting.push_back(line);
        self.catch_up()
    }

    /// Obeys commands in order, up to the first that has to follow the engine's move.
    pub(super) fn catch_up(&mut self) -> io::Result<()> {
        while let Some(line) = self.waiting.front() {
            let command = first_word(line).0;
            let follows_move = ["ping", "usermove", "hint"].contains(&command) || is_move(command);
            if follows_move && self.is_thinking() {
                break;
            }
            let line = self.waiting.pop_front().unwrap_or_default();
            self.obey(&line)?;
            if !self.host.is_xboard() {
                self.show_roll()?;
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> io::Result<()> {
        let (command, rest) = first_word(line);
        let refuse = |why| complain(why, line);
        if self.take_edit(line)? {
            return Ok(());
        }
        if ["go", "playother", "analyze", "usermove", "edit", "hint"].contains(&command)
            || is_move(line)
        {
            self.settle_side()?;
        }
        match command {
            "protover" => self.announce_features()?,
            "accepted" | "rejected" => self.host.note_answer(rest, command == "accepted"),
            "option" => self.set_option(rest, line)?,
            "memory" | "cores" => self.set_resource(command, rest, line)?,
            "ping" => {
                self.get_ready()?;
                say(format_args!("pong {rest}"))?;
            }

            "new" => self.new_game()?,
            "variant" => self.set_variant(rest, line)?,
            "setboard" => self.set_board(rest)?,
            "edit" => self.begin_edit(),
            "usermove" => self.take_move(rest)?,
            "undo" => self.take_back(1, line)?,
            "remove" => self.take_back(2, line)?,
            "holding" => self.set_holdings(rest, line)?,
            "roll" => self.set_roll(rest, line)?,

            "go" => {
                self.set_mode(Mode::Playing(self.game.side_to_move()))?;
                self.take_turn()?;
            }
            "playother" => {
                self.set_mode(Mode::Playing(!self.game.side_to_move()))?;
                self.start_pondering()?;
            }
            "white" | "black" => {
                let side = if command == "white" { Color::White } else { Color::Black };
                self.editor.side = Some(side);
                self.set_mode(Mode::Playing(!side))?;
            }
            "force" | "result" | "exit" => {
                // XBoard says `computer` again whenever two engines resume.
                self.host.has_two_engines &= !self.host.is_xboard();
                self.set_mode(Mode::Force)?;
            }
            "analyze" => self.set_mode(Mode::Analysing)?,
            "computer" => self.host.has_two_engines = true,

            "level" => self.time.set_level(rest, self.game.moves_made().len()).or_else(refuse)?,
            "st" => self.time.set_seconds_per_move(rest).or_else(refuse)?,
            "sd" => self.time.set_depth(rest).or_else(refuse)?,
            "nps" => self.time.set_node_rate(rest).or_else(refuse)?,
            "time" => self.time.set_remaining(rest).or_else(refuse)?,
            "post" | "nopost" => self.posts = command == "post",
            "hard" | "easy" => self.set_pondering(command == "hard"),

            "." => self.show_status()?,
            "hint" => self.give_hint()?,
            "bk" => say(" Caravan has no opening book.\n")?,
            "draw" => self.consider_draw()?,
            "exclude" | "include" => self.set_excluded(rest, command == "exclude", line)?,
            "lift" => self.lift(rest, line)?,
            "put" => self.put(rest, line)?,

            // Caravan does not talk to a partner on the other board.
            "partner" | "ptell" => {}
            "" | "xboard" | "otim" | "random" | "name" | "rating" | "ics" | "hover" | "egtpath" => {
            }
            _ if is_move(line) => self.take_bare_move(line)?,
            _ => complain("unknown command", line)?,
        }
        Ok(())
    }
}

/// No command has a digit or a sign in it, and every move has.
fn is_move(word: &str) -> bool {
    !word.contains(' ') && word.contains(|c: char| c.is_ascii_digit() || "@-".contains(c))
}

fn first_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
