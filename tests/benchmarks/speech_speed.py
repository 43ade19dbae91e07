"""Compares the CPU time and memory of mathlift and of the piper-tts package, on the same sentences and voice.

    pip install piper-tts
    python tests/benchmarks/speech_speed.py --voice en_US-ljspeech-medium.onnx paper.xml

mathlift starts with an empty cache and writes a whole DAISY 3 book, MP3 and all. Piper writes one WAV file, on one
thread, because the threads of ONNX Runtime spend CPU time on waiting.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

import speech_samples


def piper(model: str, text: str, target: str) -> None:
    runtime, package = importlib.import_module("onnxruntime"), importlib.import_module("piper")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    settings = package.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text()))
    voice = package.PiperVoice(session=runtime.InferenceSession(model, options), config=settings)
    with wave.open(target, "wb") as file:
        voice.synthesize_wav(Path(text).read_text(), file)


def measure(label: str, command: list[str], cache: Path) -> float:
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"MATHLIFT_CACHE": str(cache)})
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{label}: {seconds:.1f} CPU seconds, {usage.ru_maxrss / 1000:.0f} MB")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", nargs="+", type=Path, help="saved documents")
    parser.add_argument("--voice", required=True, help="a Piper .onnx file")
    parser.add_argument("--mathlift", default="mathlift")
    parser.add_argument("--sentences", type=int, default=40)
    call = parser.parse_args()
    sentences = speech_samples.sentences(call.documents, call.sentences, seed=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        document, text, sound = folder / "sample.xml", folder / "sample.txt", folder / "sample.wav"
        speech_samples.write_document(document, sentences, [])
        text.write_text("\n".join(sentences))
        convert = [call.mathlift, "convert", str(document), "--to", "daisy3", "--out", name, "--voice", call.voice]
        ours = measure("mathlift", convert, folder / "cache")
        theirs = measure("piper-tts", [sys.executable, __file__, "piper", call.voice, str(text), str(sound)], folder)
        with wave.open(str(sound)) as file:
            length = file.getnframes() / file.getframerate()
        print(f"{len(sentences)} sentences, {length:.0f} seconds of audio: {ours / theirs:.2f} of Piper's time")


if __name__ == "__main__":
    if sys.argv[1:2] == ["piper"]:
        piper(*sys.argv[2:])
    else:
        main()
