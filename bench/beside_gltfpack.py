"""Measures prop preparation, and its LODs beside gltfpack's. Run by Blender, which measures the error:

blender --background --python beside_gltfpack.py -- BACKLOT [MODEL...]
"""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils.bvhtree import BVHTree

setattr(numpy, "bool", bool)  # Blender 3.4's glTF importer needs it.
BACKLOT, *MODELS = sys.argv[sys.argv.index("--") + 1:]
PIECES = ["kit.living.sofa", "grand_piano", "bookshelf"]
BUDGET = 2500


def backlot(*arguments: object) -> Any:
    command = ["time", "--format=%e %M", "--output=once", BACKLOT, "--json", "--threads", "2", *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def ball(sides: int, radius: float, middle: Any, holes: bool = False) -> Any:
    """The triangles of a lumpy ball, as an array of corners."""
    down, around = numpy.meshgrid(numpy.linspace(0, numpy.pi, sides + 1), numpy.linspace(0, 2 * numpy.pi, sides + 1))
    x, y, z = numpy.sin(down) * numpy.sin(around), numpy.cos(down), numpy.sin(down) * numpy.cos(around)
    lumps = 0.15 * numpy.sin(5 * x) * numpy.sin(4 * y + 1) * numpy.cos(6 * z) + 0.01 * numpy.sin(40 * x * y + 30 * z)
    grid = numpy.round(numpy.stack([x, y, z], -1) * (radius * (1 + lumps))[..., None] + middle, 6)
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    triangles = numpy.concatenate([numpy.stack(corners, 2).reshape(-1, 3, 3) for corners in [(a, b, c), (a, c, d)]])
    return triangles[numpy.arange(len(triangles)) % 997 > 2] if holes else triangles


def write_obj(name: str, triangles: Any) -> str:
    corners = triangles.reshape(-1, 3)
    low, high = corners.min(0), corners.max(0)
    corners = corners - (low + high) / 2 + [0, (high - low)[1] / 2, 0]
    points, indices = numpy.unique(corners, axis=0, return_inverse=True)
    with open(name, "w") as file:
        numpy.savetxt(file, points, "v %.6f %.6f %.6f")
        numpy.savetxt(file, indices.reshape(-1, 3) + 1, "f %d %d %d")
    return name


def triangles_of(path: str) -> Any:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    triangles = []
    for thing in (one for one in bpy.data.objects if one.type == "MESH" and not one.name.startswith("collider")):
        thing.data.calc_loop_triangles()
        points = [tuple(thing.matrix_world @ vertex.co) for vertex in thing.data.vertices]
        triangles += [[points[corner] for corner in face.vertices] for face in thing.data.loop_triangles]
    return numpy.array(triangles)


def distances(triangles: Any, other: Any) -> Any:
    """From 20,000 points spread over the one to the other."""
    chance = numpy.random.default_rng(1)
    areas = numpy.linalg.norm(numpy.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1)
    faces = triangles[chance.choice(len(triangles), 20000, p=areas / areas.sum())]
    points = (faces * chance.dirichlet([1, 1, 1], 20000)[..., None]).sum(1)
    tree = BVHTree.FromPolygons(other.reshape(-1, 3).tolist(), numpy.arange(3 * len(other)).reshape(-1, 3).tolist())
    return numpy.array([tree.find_nearest(point)[3] for point in points])


def error(source: Any, coarse: Any) -> str:
    both = numpy.concatenate([distances(source, coarse), distances(coarse, source)])
    both *= 1000 / numpy.linalg.norm(numpy.ptp(source.reshape(-1, 3), axis=0))
    return f"{both.mean():.2f}, {numpy.percentile(both, 99):.1f}"


def time_row(name: str, source: str) -> None:
    runs = []
    for _ in range(3):
        data = backlot("prop", "prepare", source, "-o", f"package_{Path(source).stem}", "--refit")["data"]
        seconds, kilobytes = Path("once").read_text().split()
        runs.append((float(seconds), data["seconds"]["colliders"], int(kilobytes) * 1.024 / 1000))
    whole, colliders, megabytes = numpy.median(runs, 0)
    made = data["preparation"]
    print(f"| {name} | {made['diagnosis']['triangles']:,} | {made['lods'][0]['method']} | {whole:.1f} s "
          f"| {megabytes:.0f} MB | {len(data['prop']['colliders'])} in {colliders:.2f} s |")


def error_row(name: str, piece: str) -> None:
    """Both start from one export, and Backlot is given as many triangles as gltfpack leaves."""
    backlot("export", piece, "-o", "piece.glb", "--colliders", "off")
    backlot("export", backlot("import", "piece.glb", "--license", "none")["data"]["piece"], "-o", "source.glb")
    source = triangles_of("source.glb")
    if len(source) <= BUDGET:
        return
    command = ["gltfpack", "-i", "source.glb", "-o", "packed.glb", "-noq", "-si", str(BUDGET / len(source))]
    subprocess.run(command, check=True)
    packed, remark = triangles_of("packed.glb"), ""
    if len(packed) > 2 * BUDGET:
        subprocess.run([*command, "-sa"], check=True)
        packed, remark = triangles_of("packed.glb"), f" (with `-sa`; without, it stops at {len(packed):,})"
    budget = max(len(packed), 100)
    answer = backlot("prop", "prepare", "source.glb", "-o", "ours", "--budget", budget, "--method", "direct",
                     "--lod-files")
    ours = error(source, triangles_of("ours/lod0.glb")) if answer["ok"] else "refused"
    print(f"| {name} | {len(source):,} | {len(packed):,} | {ours} | {error(source, packed)}{remark} |")


def main() -> None:
    clean = write_obj("clean.obj", ball(224, 0.5, 0))
    shells = [ball(160, 0.5, 0, True), ball(130, 0.49, 0), ball(88, 0.2, [0.5, 0, 0])]
    messy = write_obj("messy.obj", numpy.concatenate(shells))
    files = [("a clean lumpy ball", clean), ("the same, holed, double-walled and crossed", messy)]
    files += [(Path(model).parent.name, model) for model in MODELS]
    print("= \n| Source | Triangles | LOD0 | Whole package | Peak memory | Colliders |\n|---|---|---|---|---|---|")
    for name, source in files + [(piece.split(".")[-1], piece) for piece in PIECES]:
        time_row(name, source)
    print("= \n| Source | Triangles | Cut to | Backlot | gltfpack |\n|---|---|---|---|---|")
    for name, source in files[:1] + files[2:]:
        error_row(name, backlot("import", source, "--license", "none")["data"]["piece"])
    for piece in PIECES:
        error_row(piece.split(".")[-1], piece)


main()
