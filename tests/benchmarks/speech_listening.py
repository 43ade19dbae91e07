"""Has Whisper listen to a talking book of sentences and formulas drawn from saved documents.

    pip install faster-whisper num2words rapidfuzz torch transformers
    ct2-transformers-converter --model openai/whisper-small --quantization int8 \\
        --copy_files tokenizer.json preprocessor_config.json --output_dir whisper-small
    python tests/benchmarks/speech_listening.py --whisper whisper-small paper.xml book.xml

Whisper gets the clips as a player would cut them from the MP3, in stretches of under 30 seconds, with no prompt.
"""

import argparse
import functools
import importlib
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

import speech_samples
from speech_samples import Clip

SAMPLE_RATE = 16000
LONGEST_STRETCH = 28.0
# Whisper writes some of what it hears as signs.
SIGNS = {"+": "plus", "=": "equals", "−": "minus", "²": "squared", "³": "cubed", "%": "percent", "&": "and"}
GREEK = {chr(code): unicodedata.name(chr(code)).split()[-1].lower() for code in range(0x3B1, 0x3CA)} | {"λ": "lambda"}
# No listener could tell these apart, so each counts as the first of its group.
SAME_SOUND = """a,eh,ay b,be,bee c,see,sea g,gee i,eye j,jay k,kay m,em o,oh p,pea q,cue,queue r,are
    t,tea,tee u,you y,why z,zee two,to,too four,for one,won eight,ate sum,some sine,sign cosine,cosign pi,pie
    rho,row,roe nu,new mu,mew root,route not,knot phi,fi,fie theta,thayta times,time's whole,hole right,write"""


def tokens(text: str, is_formula: bool, vocabulary: set[str] | None = None) -> list[str]:
    """`vocabulary` is what was said, against which Whisper's "dx" is known to be two letters."""
    spell = importlib.import_module("num2words").num2words
    text = re.sub(r"(?<=\w)-th\b", "th", text.lower().replace("’", "'"))
    text = "".join(f" {(SIGNS | GREEK)[sign]} " if sign in SIGNS | GREEK else sign for sign in text)
    text = re.sub(r"(\d+)(?:st|nd|rd|th)\b", lambda match: f" {spell(int(match[1]), to='ordinal')} ", text)
    text = re.sub(r"\d+(?:\.\d+)?", lambda match: f" {spell(match[0]).replace(' and ', ' ')} ", text)
    words = [
        re.sub(r"is(e|ed|es|ing|ation)$", r"iz\1", word).replace("'", "") for word in re.findall(r"[a-z][a-z']*", text)
    ]
    if not is_formula:
        return words
    same = {word: group.split(",")[0] for group in SAME_SOUND.split() for word in group.split(",")}
    words = [same.get(word, word) for word in words]
    is_letters = [vocabulary is not None and word not in vocabulary and set(word) <= vocabulary for word in words]
    return [part for word, is_run in zip(words, is_letters, strict=True) for part in (word if is_run else [word])]


@functools.cache
def decoded(file: Path) -> bytes:
    command = ["mpg123", "-q", "-s", "-r", str(SAMPLE_RATE), "-e", "f32", str(file)]
    return subprocess.run(command, check=True, capture_output=True).stdout


def stretches(clips: list[Clip]) -> list[list[Clip]]:
    groups: list[list[Clip]] = []
    for clip in clips:
        if not groups or sum(each.end - each.begin for each in [*groups[-1], clip]) > LONGEST_STRETCH:
            groups.append([])
        groups[-1].append(clip)
    return groups


def transcribe(whisper: Any, clips: list[Clip]) -> str:
    cuts = (decoded(clip.file)[4 * int(clip.begin * SAMPLE_RATE) : 4 * int(clip.end * SAMPLE_RATE)] for clip in clips)
    audio = importlib.import_module("numpy").frombuffer(b"".join(cuts), "float32")
    segments, _ = whisper.transcribe(audio, language="en", beam_size=1, temperature=0, without_timestamps=True)
    return " ".join(segment.text for segment in segments)


def listen(whisper: Any, clips: list[Clip], is_formula: bool) -> None:
    distance = importlib.import_module("rapidfuzz.distance").Levenshtein
    total, errors, right, misses = 0, 0, 0, Counter[str]()
    for stretch in stretches(clips):
        said = tokens(" ".join(clip.words for clip in stretch), is_formula)
        heard = tokens(transcribe(whisper, stretch), is_formula, set(said))
        total, errors = total + len(said), errors + distance.distance(said, heard)
        steps = distance.opcodes(said, heard)
        right += sum(step.src_end - step.src_start for step in steps if step.tag == "equal")
        for step in (step for step in steps if step.tag != "equal"):
            misses[
                f"{' '.join(said[step.src_start : step.src_end])} > {' '.join(heard[step.dest_start : step.dest_end])}"
            ] += 1
    kind = "formulas" if is_formula else "sentences"
    print(f"{len(clips)} {kind}, {total} tokens: {right / total:.1%} right, error rate {errors / total:.1%}")
    print("  misheard:", "; ".join(f"{miss[:60]} ({count})" for miss, count in misses.most_common(60)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", nargs="+", type=Path, help="saved documents")
    parser.add_argument("--whisper", required=True, help="the folder of the converted model")
    parser.add_argument("--mathlift", default="mathlift")
    parser.add_argument("--sentences", type=int, default=100)
    parser.add_argument("--formulas", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--voice")
    call = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        document = Path(folder) / "sample.xml"
        sentences = speech_samples.sentences(call.documents, call.sentences, call.seed)
        speech_samples.write_document(
            document, sentences, speech_samples.formulas(call.documents, call.formulas, call.seed)
        )
        clips = speech_samples.clips(
            speech_samples.convert(call.mathlift, document, ["--voice", call.voice] if call.voice else [])
        )
        whisper = importlib.import_module("faster_whisper").WhisperModel(
            call.whisper, compute_type="int8", cpu_threads=1
        )
        for is_formula in (False, True):
            if chosen := [clip for clip in clips if clip.is_formula == is_formula]:
                listen(whisper, chosen, is_formula)


if __name__ == "__main__":
    main()
