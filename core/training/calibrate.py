"""Fit the model of doubt, and report its calibration. See README.md in this folder.

Its pictures are of a kind that the readers have not seen: set by TeX itself, in other fonts, and worn by other code.
"""

from __future__ import annotations

import argparse
import importlib
import io
import random
import re
import subprocess
import sys
import tempfile
import unicodedata
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

WEIGHTS = Path(__file__).resolve().parent.parent / "formula" / "src" / "doubt_weights.txt"
FONTS = [
    r"\usepackage[math]{anttor}",
    r"\usepackage[math]{kurier}",
    r"\usepackage{pxfonts}",
    r"\usepackage{stickstootext}\usepackage[stix2]{newtxmath}",
    r"\usepackage{heuristica}\usepackage[utopia]{newtxmath}",
    r"\usepackage[lining]{ETbb}\usepackage[libertine]{newtxmath}",
]
COMMANDS = """alpha beta gamma delta epsilon varepsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi
varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega frac sqrt sum int prod partial nabla infty bar hat
tilde vec dot cdot times pm leq geq neq equiv sim in to rightarrow langle rangle prime dagger ln log sin cos exp
cal bf mathrm"""
RESOLUTION = 400
SCREENSHOTS = 0.25
# Keeps a weight near zero where the pictures say little about it.
RIDGE = 0.5
BANDS = [0.0, 0.5, 0.8, 0.9, 0.97, 0.99, 1.0]
Numbers = NDArray[np.float64]


def is_balanced(text: str, pair: str) -> bool:
    depths = [0, *accumulate((sign == pair[0]) - (sign == pair[1]) for sign in text)]
    return min(depths) == depths[-1] == 0


def formulas(corpus: Path) -> list[str]:
    """The sides of equations, and whole ones, that every font can set."""
    lines = (line.rstrip(" .,;\\") for file in corpus.glob("*.txt") for line in file.read_text().splitlines())
    plain = [line for line in lines if set(re.findall(r"\\([a-zA-Z]+|.)|[&#$%~']", line)) <= set(COMMANDS.split())]
    parts = [part for line in plain for part in [line, *line.split(" = ")] if 8 < len(part) < 150]
    return [part for part in parts if is_balanced(part, "{}") and is_balanced(part, "()")]


def prose(corpus: Path) -> list[str]:
    text = " ".join(file.read_text(errors="replace") for file in sorted(corpus.glob("*/*.tex"))[::7])
    lines: list[str] = re.findall(r"(?<= )(?:[a-z]{2,10} ){4}", text)
    return [f"{line}{random.randint(0, 9999)} {random.uniform(0, 99):.2f} {random.randint(0, 99)}" for line in lines]


def worn(picture: Image.Image) -> Image.Image:
    """From a good scan to one that can hardly be read."""
    wear = random.random()
    page = ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), 40, 255)
    page = page.rotate(random.gauss(0, 0.15), Image.Resampling.BILINEAR, fillcolor=255)
    scale = random.uniform(0.75 - 0.5 * wear, 0.9 - 0.45 * wear)
    page = page.filter(ImageFilter.GaussianBlur(random.uniform(0.5, 0.8 + 1.4 * wear)))
    page = page.resize((round(page.width * scale), round(page.height * scale)), Image.Resampling.BICUBIC)
    tones = np.asarray(page) + np.random.normal(0, 4 + 14 * wear, (page.height, page.width))
    if random.random() < 0.7:
        return Image.fromarray(np.where(tones < 150 + random.uniform(-25, 45) * wear, 0, 255).astype(np.uint8))
    file = io.BytesIO()
    Image.fromarray(tones.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=round(85 - 55 * wear))
    return Image.open(file)


def on_screen(picture: Image.Image) -> Image.Image:
    """Clean and grey, at 85 to 150 dpi."""
    page = ImageOps.expand(picture.crop(ImageOps.invert(picture).getbbox()), random.randint(30, 40), 255)
    scale = random.uniform(85, 150) / RESOLUTION
    smoothing = random.choice([Image.Resampling.BOX, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS])
    return page.resize((round(page.width * scale), round(page.height * scale)), smoothing)


def make_pictures(folder: Path, corpus: Path, count: int) -> None:
    sources, truth = {"formula": formulas(corpus), "prose": prose(corpus)}, []
    for number, font in enumerate(FONTS):
        kinds = random.choices(["formula", "prose"], [2, 1], k=count // len(FONTS))
        texts = [random.choice(sources[kind]) for kind in kinds]
        boxes = (
            rf"$\displaystyle {text}$" if kind == "formula" else text for kind, text in zip(kinds, texts, strict=True)
        )
        pages = "\n".join(
            rf"\setbox0\hbox{{{box}}}\pdfpagewidth=\dimexpr\wd0+20pt\relax\ht0=28pt\pdfprimitive\shipout\box0"
            for box in boxes
        )
        (folder / "set.tex").write_text(
            rf"\documentclass{{article}}\usepackage[T1]{{fontenc}}\usepackage{{amsmath}}{font}\begin{{document}}"
            rf"\pdfhorigin=10pt\pdfvorigin=0pt\hoffset=0pt\voffset=0pt\pdfpageheight=52pt {pages}\end{{document}}"
        )
        subprocess.run(["pdflatex", "-interaction=batchmode", "set.tex"], cwd=folder, check=False, capture_output=True)
        subprocess.run(
            ["mutool", "draw", "-q", "-r", str(RESOLUTION), "-o", "%d.pgm", "set.pdf"], cwd=folder, check=True
        )
        for page, (kind, text) in enumerate(zip(kinds, texts, strict=True), start=1):
            copy = on_screen if random.random() < SCREENSHOTS else worn
            copy(Image.open(folder / f"{page}.pgm")).save(folder / f"{number}-{page}.png", compress_level=1)
            truth.append(f"{number}-{page}.png\t{kind}\t{text}\n")
    (folder / "truth.tsv").write_text("".join(truth))


def fitted(evidence: Numbers, is_right: Numbers) -> Numbers:
    """Logistic regression by Newton's method."""
    weights, ridge = np.zeros(evidence.shape[1]), RIDGE * np.eye(evidence.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-evidence @ weights))
        curvature = (evidence.T * chances * (1 - chances)) @ evidence + ridge
        weights += np.linalg.solve(curvature, evidence.T @ (is_right - chances) - ridge @ weights)
    return weights


def report(subject: str, evidence: Numbers, is_right: Numbers, fonts: Numbers) -> None:
    """Each font is judged by a model that was fitted to the others."""
    chances = np.zeros(len(is_right))
    for own in (fonts == font for font in set(fonts)):
        chances[own] = 1 / (1 + np.exp(-evidence[own] @ fitted(evidence[~own], is_right[~own])))
    for low, high in zip(BANDS, BANDS[1:], strict=False):
        if (band := (low < chances) & (chances <= high)).any():
            said, right = chances[band].mean(), is_right[band].mean()
            print(f"{subject} {low}-{high}: {band.sum()}, said {said:.1%}, right {right:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generator", type=Path, required=True, help="the mathlift-training program")
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--scorer", type=Path, required=True, help="the folder of score.py, which compares formulas")
    parser.add_argument("--pictures", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)
    np.random.seed(options.seed)
    sys.path.append(str(options.scorer))
    scorer = importlib.import_module("score")
    with tempfile.TemporaryDirectory() as folder:
        make_pictures(Path(folder), options.corpus, options.pictures)
        told = subprocess.run([options.generator, "evidence", folder], check=True, capture_output=True, text=True)

    def tokens(text: str) -> list[str]:
        return [token.value for token in scorer.Page(unicodedata.normalize("NFC", text), True).tokens]

    rows, lines = [line.split("\t") for line in told.stdout.splitlines()], []
    for subject in ("Formula", "Number", "Word"):
        own = [row for row in rows if row[1] == subject]
        evidence = np.array([[float(value) for value in row[2].split()] for row in own])
        is_right = np.array([float(tokens(row[3]) == tokens(row[4])) for row in own])
        report(subject, evidence, is_right, np.array([float(row[0].split("-")[0]) for row in own]))
        lines.append(" ".join([subject.lower(), *(f"{weight:.3f}" for weight in fitted(evidence, is_right))]) + "\n")
    WEIGHTS.write_text("".join(lines))


if __name__ == "__main__":
    main()
