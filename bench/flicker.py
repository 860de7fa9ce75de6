"""usage: flicker.py FOLDER FOLDER. The same frames of a film, rendered with two seeds.

All that the film does is the same in both, so their difference is noise, and its change from one frame to the next is
flicker. It prints that in levels of 255: over the whole frame, and in the worst hundredth of its 16-pixel squares.
"""
import subprocess
import sys
from pathlib import Path

import numpy as np

SIDE = 16


def luma_of(path: Path) -> np.ndarray:
    width, height = (int.from_bytes(path.read_bytes()[at:at + 4], "big") for at in (16, 20))
    decode = ["ffmpeg", "-v", "error", "-i", str(path), "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    pixels = np.frombuffer(subprocess.check_output(decode), np.uint8).reshape(height, width, 3)
    return pixels[:height // SIDE * SIDE, :width // SIDE * SIDE] @ np.array([0.2126, 0.7152, 0.0722])


first, second = (np.array([luma_of(path) for path in sorted(Path(folder).glob("*.png"))]) for folder in sys.argv[1:])
power = np.diff(first - second, axis=0) ** 2 / 2
squares = power.reshape(len(power), -1, SIDE, power.shape[2] // SIDE, SIDE).mean(axis=(0, 2, 4))
print(f"{np.sqrt(power.mean()):.2f} | {np.sqrt(np.percentile(squares, 99)):.2f}")
