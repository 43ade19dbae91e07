//! The installed espeak-ng, as a voice and as a source of phonemes. It is run, not linked, as it is under the GPL.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use mathlift_markup::{Markup, Tag, Xml};

use crate::token::Token;
use crate::{Sound, VoiceError};

const WORDS_A_MINUTE: f32 = 175.0;
const WAV_HEADER: usize = 44;
/// Where a part of a sentence ends at a stop, in milliseconds.
const STOP_PAUSE: f32 = 180.0;

/// IPA and espeak-ng's own names for the sounds of English, longer ones first.
const SOUNDS: &str = "tʃ tS dʒ dZ eɪ eI aɪ aI ɔɪ OI aʊ aU əʊ oU oʊ oU iə i@ ɪə i@ eə e@ ʊə U@ iː i: uː u: ɑː \
    A: ɔː O: ɜː 3: ˈ ' ˌ , ə @ ɐ a# ɚ 3 æ a ɑ A: ɒ 0 ɔ O: ɛ E e E ɜ 3: ɪ I o oU ʊ U ʌ V u u: y u: ø 3: œ 3: \
                      ɡ g ŋ N θ T ð D ʃ S ʒ Z ɹ r ɾ t ç x";

pub struct Espeak {
    name: String,
    identity: String,
    sample_rate: u32,
}

impl Espeak {
    pub fn open(name: &str) -> Result<Espeak, VoiceError> {
        let mut espeak = Espeak { name: name.to_string(), identity: String::new(), sample_rate: 0 };
        let version = espeak.run(&["--version"], "")?;
        espeak.identity = format!("{} {name}", String::from_utf8_lossy(&version).trim());
        let wav = espeak.run(&["--stdout"], "1")?;
        let rate = wav.get(24..).and_then(<[u8]>::first_chunk).ok_or_else(|| espeak.fault("it gave no sound"))?;
        espeak.sample_rate = u32::from_le_bytes(*rate);
        Ok(espeak)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The program does not tell when a word begins, so each part is spoken by itself, with no silence around it.
    pub fn speak(&self, breath: &[Token], rate: f32) -> Result<Sound, VoiceError> {
        let speed = (WORDS_A_MINUTE * rate).round().to_string();
        let mut sound = Sound::new(self.sample_rate);
        for (index, part) in breath.split(|token| *token == Token::Mark).enumerate() {
            if index > 0 {
                sound.add_mark();
            }
            if part.iter().any(Token::is_sounded) {
                let wav = self.run(&["--stdout", "-s", &speed], &self.markup(part))?;
                let samples = wav.get(WAV_HEADER..).unwrap_or_default().as_chunks().0;
                let end = samples.iter().rposition(|sample| *sample != [0, 0]).map_or(0, |last| last + 1);
                sound
                    .samples
                    .extend(samples[..end].iter().map(|sample| f32::from(i16::from_le_bytes(*sample)) / 32768.0));
            }
            if matches!(part.last(), Some(Token::Stop(_))) {
                sound.add_silence(STOP_PAUSE / rate);
            }
        }
        Ok(sound)
    }

    /// IPA for each token. A run of words is sounded together, and given to the first of them.
    pub fn phonemes(&self, breath: &[Token]) -> Result<Vec<String>, VoiceError> {
        let is_text = |token: &Token| matches!(token, Token::Word(_) | Token::Letter(_));
        let mut phonemes = Vec::new();
        for run in breath.chunk_by(|one, next| is_text(one) && is_text(next)) {
            phonemes.push(match &run[0] {
                Token::Sounds(sounds) => sounds.clone(),
                first if is_text(first) => {
                    let ipa = String::from_utf8_lossy(&self.run(&["-q", "--ipa"], &self.markup(run))?).into_owned();
                    // A switch of language is shown as "(en)".
                    let ipa: String = ipa.split(['(', ')']).step_by(2).collect();
                    ipa.split_whitespace().collect::<Vec<_>>().join(" ")
                }
                _ => String::new(),
            });
            phonemes.resize(phonemes.len() + run.len() - 1, String::new());
        }
        Ok(phonemes)
    }

    fn markup(&self, tokens: &[Token]) -> String {
        // Brackets and control characters are commands to espeak-ng.
        let as_text = |out: &mut Xml, text: &str| {
            out.literal_text(&text.replace(|sign: char| sign.is_control() || "[]".contains(sign), " "))
        };
        let mut out = Xml::default();
        for token in tokens {
            match token {
                Token::Word(word) => as_text(&mut out, &format!(" {word}")),
                Token::Letter('a' | 'A') if self.name.starts_with("en") => out.literal_text(" [['eI]]"),
                Token::Letter(letter) if self.name.starts_with("en") => as_text(&mut out, &format!(" {letter}")),
                Token::Letter(letter) => {
                    out.text(" ");
                    let spelled = Tag::new("say-as").with("interpret-as", "characters");
                    out.element(spelled, |out| as_text(out, &letter.to_lowercase().to_string()));
                }
                Token::Sounds(ipa) => out.literal_text(&format!(" [[{}]]", own_sounds(ipa))),
                Token::Stop(stop) => out.literal_text(&stop.to_string()),
                Token::Silence(_) | Token::Mark => {}
            }
        }
        out.finish()
    }

    fn run(&self, arguments: &[&str], text: &str) -> Result<Vec<u8>, VoiceError> {
        let mut command = Command::new("espeak-ng");
        command.args(["-v", &self.name, "-m", "-b", "1", "--stdin"]).args(arguments);
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => VoiceError::NoEspeak,
            _ => self.fault(error),
        })?;
        // A breath fits in the pipe. If the program has already left, its own message says more than this error.
        let _ = child.stdin.take().map(|mut input| writeln!(input, "{text}"));
        let output = child.wait_with_output().map_err(|error| self.fault(error))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let message = String::from_utf8_lossy(&output.stderr);
        Err(self.fault(message.lines().next().map_or("it was stopped", |line| line.trim_end_matches('.'))))
    }

    fn fault(&self, cause: impl ToString) -> VoiceError {
        VoiceError::Espeak { voice: self.name.clone(), cause: cause.to_string() }
    }
}

fn own_sounds(mut ipa: &str) -> String {
    let table: Vec<&str> = SOUNDS.split_whitespace().collect();
    let mut sounds = String::new();
    while let Some(first) = ipa.chars().next() {
        let pair = table.chunks(2).find(|pair| ipa.starts_with(pair[0]));
        match pair {
            Some(pair) => sounds += pair[1],
            None => sounds.extend(first.is_ascii_lowercase().then_some(first)),
        }
        ipa = &ipa[pair.map_or(first.len_utf8(), |pair| pair[0].len())..];
    }
    sounds
}
