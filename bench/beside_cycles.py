"""Times Backlot beside Cycles on one exported set, and with few lamps and many. `./dev bench` runs it in Blender."""

import json
import struct
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's glTF importer uses this old name.

BACKLOT, EXPORTED = sys.argv[-2:]
Render = Callable[[Path, int, int], None]  # Takes the picture to write, the samples and the seed.


def with_lamps(count: int) -> Path:
    """The exported set under a grid of bare lamps alone, which is light that both renderers take in the same way."""
    glb = Path(EXPORTED).read_bytes()
    (length,) = struct.unpack_from("<I", glb, 12)
    gltf: dict[str, Any] = json.loads(glb[20:20 + length])
    for material in gltf["materials"]:
        material.pop("extras", None)
        material["emissiveFactor"] = [0, 0, 0]
    wide = next(node for node in gltf["nodes"] if node.get("name") == "shot.wide")
    left_out = wide.pop("extras", {}).get("without", [])
    gltf["scenes"][0].pop("extras", None)
    roots = gltf["scenes"][0]["nodes"]
    unseen = [node for node in gltf["nodes"] if node.get("name") in left_out]
    while unseen:
        node = unseen.pop()
        node.pop("mesh", None)
        unseen += [gltf["nodes"][child] for child in node.get("children", [])]
    for node in gltf["nodes"]:
        node.pop("extensions", None)
    gltf["extensions"]["KHR_lights_punctual"]["lights"] = [{"type": "point", "intensity": 12000 / count}]
    columns = round((2 * count) ** 0.5)
    for i in range(count):
        across, along = (i % columns + 0.5) / columns, (i // columns + 0.5) * columns / count
        roots.append(len(gltf["nodes"]))
        gltf["nodes"].append({"translation": [4.4 * across - 2.2, 2.2, 3.6 * along - 1.6],
                              "extensions": {"KHR_lights_punctual": {"light": 0}}})
    text = json.dumps(gltf).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + glb[20 + length:]
    path = Path(f"lamps_{count}.glb").resolve()
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    return path


def backlot(model: Path, *options: str) -> Render:
    def render(picture: Path, samples: int, seed: int) -> None:
        subprocess.run([BACKLOT, "--threads", "2", "still", model, "-o", picture, "--samples", str(samples),
                        "--seed", str(seed), *options], check=True, capture_output=True)

    return render


def cycles(model: Path, width: int, height: int, with_lines: bool) -> Render:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(model))
    for light in bpy.data.lights:
        light.shadow_soft_size = 0
    scene = bpy.context.scene
    scene.camera = bpy.data.objects["shot.wide"]
    if scene.camera.type != "CAMERA":
        scene.camera = scene.camera.children[0]
    output, sampling = scene.render, scene.cycles
    output.engine, output.threads_mode, output.threads = "CYCLES", "FIXED", 2
    output.resolution_x, output.resolution_y, output.use_freestyle = width, height, with_lines
    output.image_settings.file_format = "PNG" if with_lines else "OPEN_EXR"
    for lines in bpy.context.view_layer.freestyle_settings.linesets:
        lines.linestyle = bpy.data.linestyles.new("ink")
    sampling.max_bounces = 0 if with_lines else 4
    sampling.use_denoising, sampling.use_adaptive_sampling, sampling.pixel_filter_type = False, False, "BOX"

    def render(picture: Path, samples: int, seed: int) -> None:
        output.filepath, sampling.samples, sampling.seed = str(picture), samples, seed
        bpy.ops.render.render(write_still=True)

    return render


def timed(render: Render, picture: Path, samples: int, seed: int) -> float:
    start = time.perf_counter()
    render(picture.resolve(), samples, seed)
    return time.perf_counter() - start


def patches(picture: Path) -> numpy.ndarray:
    """The green of each square of 8 pixels."""
    image = bpy.data.images.load(str(picture.resolve()))
    width, height = image.size
    green = numpy.array(image.pixels[:])[1::image.channels]
    bpy.data.images.remove(image)
    return green.reshape(height // 8, 8, width // 8, 8).mean(axis=(1, 3))


def sampling_row(name: str, render: Render) -> float:
    """Prints the time that 16 more samples take and the noise at 17. Returns their cost: time by variance."""
    pictures = [Path("first.exr"), Path("second.exr")]
    setup_s = min(timed(render, pictures[0], 1, seed) for seed in (1, 2))
    seconds = min(timed(render, picture, 17, seed) for seed, picture in enumerate(pictures)) - setup_s
    first, second = (patches(picture) for picture in pictures)
    light = float(first.mean() + second.mean()) / 2
    variance = float(numpy.mean(((first - second) / ((first + second) / 2 + light / 10)) ** 2)) / 2
    print(f"| {name} | {seconds:.2f} s | {variance ** 0.5:.2%} | {light:.3f} |")
    return seconds * variance


def main() -> None:
    few, many = with_lamps(8), with_lamps(256)
    real = ("--size", "480x272", "--no-denoise")
    print("| Renderer | Sampling time | Noise | Mean light |\n|---|---|---|---|")
    theirs = sampling_row("Cycles, 8 lamps", cycles(few, 480, 272, with_lines=False))
    ours = sampling_row("Backlot, 8 lamps", backlot(few, *real))
    sampling_row("Backlot, 256 lamps", backlot(many, *real))
    print(f"= Backlot reaches the same noise {theirs / ours:.1f} times sooner.")
    our_s = min(timed(backlot(few, "--style", "cel"), Path("cel.png"), 4, seed) for seed in range(3))
    their_s = timed(cycles(few, 1280, 720, with_lines=True), Path("lines.png"), 4, 0)
    print(f"= A cel frame takes {our_s:.2f} s, and Cycles with Freestyle {their_s:.1f} s.")


main()
