"""Walks the frames of an MP3 file."""

from typing import NamedTuple

MPEG_1 = 3
KILOBITS_1 = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0]
KILOBITS_2 = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0]
SAMPLE_RATES = [44100, 48000, 32000, 0]


class Stream(NamedTuple):
    seconds: float
    # Whole frames of one bit rate, so that a time is found by multiplying, to within 50 ms.
    is_constant: bool


def measure(data: bytes) -> Stream:
    at, seconds, rates = 0, 0.0, set[int]()
    while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] & 0xE6 == 0xE2:
        version = data[at + 1] >> 3 & 3
        bits = 1000 * (KILOBITS_1 if version == MPEG_1 else KILOBITS_2)[data[at + 2] >> 4]
        sample_rate = SAMPLE_RATES[data[at + 2] >> 2 & 3] // [4, 4, 2, 1][version]
        if not bits or not sample_rate:
            break
        samples = 1152 if version == MPEG_1 else 576
        at += samples // 8 * bits // sample_rate + (data[at + 2] >> 1 & 1)
        seconds += samples / sample_rate
        rates.add(bits)
    return Stream(seconds, at == len(data) and len(rates) == 1 and abs(at * 8 / min(rates) - seconds) < 0.05)
