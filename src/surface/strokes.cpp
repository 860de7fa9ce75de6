#include "surface/strokes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "surface/freehand.h"
#include "surface/grid.h"
#include "surface/tiling.h"

namespace backlot::surface {
namespace {

constexpr size_t kMostInList = 200;
constexpr size_t kMostStrokes = 2000;
constexpr size_t kMostMarks = 20'000;
constexpr float kMostWork = 10'000;
constexpr int kMostDepth = 4;
constexpr float kMostM = 2 * kPitchM;
constexpr float kLeastM = 0.001F;

constexpr std::string_view kCopyKeys =
    "note at turnDeg scale repeat step around mirror scatter within tumbleDeg shrink seed";
constexpr std::string_view kPaintKeys =
    "shape color glaze opacity tone vary gradient vignette brush dab bevel relief round shine ribs shadow outline soft "
    "wobble patchy patch glow halo";

/// From `[x, y]`, or one number for both.
Vec2 readPair(const Field& field, float least, float most, std::optional<Vec2> fallback = {}) {
  if (!field && fallback) return *fallback;
  if (!field.isList()) return Vec2(field.numberIn(least, most));
  const std::vector<Field> numbers = field.items(2, 2);
  return {numbers[0].numberIn(least, most), numbers[1].numberIn(least, most)};
}

glm::ivec2 readCounts(const Field& field, int most) {
  const std::vector<Field> numbers = field.items(2, 2);
  return {numbers[0].wholeIn(1, most), numbers[1].wholeIn(1, most)};
}

Outline readPoints(const Field& stroke, bool isClosed) {
  Outline points;
  for (const Field& point : stroke["points"].items(isClosed ? 3 : 2, 32)) {
    points.push_back(readPair(point, -kMostM, kMostM));
  }
  return stroke["smooth"].flag() ? smoothed(points, isClosed) : points;
}

/// Figures about a stroke's own origin.
using Parts = std::vector<std::pair<Figure, Vec2>>;

Parts alone(Figure figure) { return {{std::move(figure), Vec2(0)}}; }

Parts readFill(const Field& /*stroke*/, Dice /*dice*/) { return alone(RoundedBox{Vec2(kEndlessM)}); }

Parts readBox(const Field& stroke, Dice /*dice*/) {
  const Vec2 size = readPair(stroke["size"], kLeastM, kPitchM);
  const Vec2 half(size.x == kPitchM ? kEndlessM : size.x / 2, size.y == kPitchM ? kEndlessM : size.y / 2);
  return alone(RoundedBox{half, std::min({stroke["radius"].numberIn(0, kPitchM, 0), size.x / 2, size.y / 2})});
}

Parts readDisc(const Field& stroke, Dice /*dice*/) {
  const float radius = stroke["radius"].numberIn(kLeastM, kPitchM);
  return alone(RoundedBox{Vec2(radius), radius});
}

Parts readGear(const Field& stroke, Dice /*dice*/) {
  return alone(Gear{stroke["radius"].numberIn(kLeastM, kPitchM), stroke["teeth"].wholeIn(6, 64, 12)});
}

Parts readPath(const Field& stroke, Dice /*dice*/) {
  const Vec2 widths = readPair(stroke["width"], 0, 1);
  return alone(linesThrough(readPoints(stroke, false), widths[0], widths[1]));
}

Parts readPolygon(const Field& stroke, Dice /*dice*/) { return alone(readPoints(stroke, true)); }

Parts readGlyph(const Field& stroke, Dice dice) {
  return alone(glyph(readPair(stroke["size"], kLeastM, kPitchM), stroke["width"].numberIn(kLeastM, 1), dice));
}

Parts readCrack(const Field& stroke, Dice dice) {
  return alone(crack(stroke["length"].numberIn(kLeastM, kPitchM), stroke["width"].numberIn(kLeastM, 1), dice));
}

Parts blocksOf(const std::vector<Tile>& tiles, const Field& stroke, Dice dice) {
  const float gapM = stroke["gap"].numberIn(0, 0.5F, 0);
  const float chipM = stroke["chip"].numberIn(0, 0.5F, 0);
  Parts parts;
  for (const Tile& tile : tiles) {
    Hewn stone = hewn(tile, gapM, chipM, dice["hewn"][parts.size()]);
    parts.emplace_back(std::move(stone.block), stone.at);
  }
  return parts;
}

Parts readMasonry(const Field& stroke, Dice dice) {
  std::vector<float> heightsM;
  for (const Field& height : stroke["courses"].items(1, 64)) heightsM.push_back(height.numberIn(0.02F, kPitchM));
  const float lengthM = stroke["length"].numberIn(0.05F, kPitchM);
  return blocksOf(courses(heightsM, lengthM, stroke["jitter"].numberIn(0, 1, 0), dice), stroke, dice);
}

Parts readCells(const Field& stroke, Dice dice) {
  const glm::ivec2 count = readCounts(stroke["count"], 48);
  return blocksOf(cells(count.x, count.y, stroke["jitter"].numberIn(0, 1, 0), dice), stroke, dice);
}

struct Shape {
  std::string_view keys;
  Parts (*read)(const Field&, Dice);
};
constexpr std::array<Named<Shape>, 10> kShapes{{{"fill", {"", readFill}},
                                                {"box", {"size radius", readBox}},
                                                {"disc", {"radius", readDisc}},
                                                {"gear", {"radius teeth", readGear}},
                                                {"path", {"points smooth width", readPath}},
                                                {"polygon", {"points smooth", readPolygon}},
                                                {"glyph", {"size width", readGlyph}},
                                                {"crack", {"length width", readCrack}},
                                                {"masonry", {"courses length jitter gap chip", readMasonry}},
                                                {"cells", {"count jitter gap chip", readCells}}}};

Paint readPaint(const Field& stroke, const Field& theme) {
  const auto amount = [&](std::string_view key) { return stroke[key].numberIn(0, 1, 0); };
  const auto either = [&](std::string_view key) { return stroke[key].numberIn(-1, 1, 0); };
  Paint paint{.isGlaze = stroke["glaze"].flag(),
              .opacity = stroke["opacity"].numberIn(0, 1, 1),
              .tone = either("tone"),
              .vary = amount("vary"),
              .gradient = either("gradient"),
              .vignette = either("vignette"),
              .brush = amount("brush"),
              .dabM = readPair(stroke["dab"], 0.01F, kMostM, Paint().dabM),
              .bevelM = amount("bevel"),
              .relief = stroke["relief"].numberIn(-1, 1, 0.5F),
              .isRound = stroke["round"].flag(),
              .shine = amount("shine"),
              .ribsM = stroke["ribs"].numberIn(0.01F, 1, 0),
              .shadowM = stroke["shadow"].numberIn(kLeastM, 1, 0),
              .outlineM = amount("outline"),
              .softM = stroke["soft"].numberIn(0, kPitchM, 0),
              .wobbleM = amount("wobble"),
              .patchy = amount("patchy"),
              .patchM = readPair(stroke["patch"], 0.01F, kMostM, Paint().patchM),
              .glow = amount("glow"),
              .haloM = amount("halo")};
  const Field colors = stroke["color"];
  for (const Field& color : colors.isList() ? colors.items(1, 16) : colors.oneOrMore()) {
    paint.colors.push_back(readNamedColor(color, theme));
  }
  if ((paint.colors.empty() || paint.isGlaze) && (paint.glow > 0 || paint.haloM > 0)) {
    stroke.fail(R"(glows, so it needs a "color" and no "glaze")");
  }
  return paint;
}

glm::mat2 turnOf(float degrees) {
  const float sine = std::sin(glm::radians(degrees));
  const float cosine = std::cos(glm::radians(degrees));
  return {cosine, sine, -sine, cosine};
}

Pose within(const Pose& outer, const Pose& inner) {
  return {outer.at + outer.turn * inner.at * outer.scale, outer.turn * inner.turn, outer.scale * inner.scale};
}

struct Copy {
  Pose pose;
  Dice dice;
};

/// Where each copy's origin is, from `at`: on a grid, or scattered.
std::vector<Vec2> readOffsets(const Field& stroke, Dice dice) {
  std::vector<Vec2> offsets;
  if (const int count = stroke["scatter"].wholeIn(1, 1000, 0)) {
    if (stroke["repeat"]) stroke["repeat"].fail(R"(cannot go with "scatter"; keep one of them)");
    const Vec2 area = readPair(stroke["within"], 0, kPitchM, Vec2(kPitchM));
    for (int i = 0; i < count; ++i) {
      // Steps of the golden ratio up evenly spaced columns leave no clumps.
      const float up = glm::fract(dice["up"].unit() + 0.618034F * static_cast<float>(i) + dice[i]["y"].spread(0.2F));
      offsets.push_back(area * (Vec2(ratio(i, count) + dice[i]["x"].unit() / static_cast<float>(count), up) - 0.5F));
    }
    return offsets;
  }
  const glm::ivec2 count = stroke["repeat"] ? readCounts(stroke["repeat"], 100) : glm::ivec2(1);
  const Vec2 step = readPair(stroke["step"], -kPitchM, kPitchM, kPitchM / Vec2(count));
  for (int y = 0; y < count.y; ++y) {
    for (int x = 0; x < count.x; ++x) offsets.push_back(step * Vec2(x, y));
  }
  return offsets;
}

/// The copies of a stroke within each copy of the motif that holds it.
std::vector<Copy> readCopies(const Field& stroke, const std::vector<Copy>& outers) {
  const int seed = stroke["seed"].wholeIn(0, 1'000'000, 0);
  const Vec2 at = readPair(stroke["at"], -kMostM, kMostM, Vec2(0));
  const float turnDeg = stroke["turnDeg"].numberIn(-360, 360, 0);
  const float tumbleDeg = stroke["tumbleDeg"].numberIn(0, 180, 0);
  const float scale = stroke["scale"].numberIn(0.1F, 4, 1);
  const float shrink = stroke["shrink"].numberIn(0, 0.9F, 0);
  const int around = stroke["around"].wholeIn(1, 100, 1);
  const int sides = stroke["mirror"].flag() ? 2 : 1;
  std::vector<Copy> copies;
  for (const Copy& outer : outers) {
    const std::vector<Vec2> offsets = readOffsets(stroke, outer.dice[seed]["offsets"]);
    const int count = static_cast<int>(offsets.size()) * around * sides;
    if (copies.size() + count > kMostMarks) stroke.fail(fmt::format("has over {} copies; use fewer", kMostMarks));
    for (int i = 0; i < count; ++i) {
      const Dice dice = outer.dice[seed][i];
      const Pose own{at + offsets[i / (around * sides)], turnOf(turnDeg + dice["tumble"].spread(tumbleDeg)),
                     scale * (1 - shrink * dice["shrink"].unit())};
      const glm::mat2 mirror(i % sides == 0 ? 1 : -1, 0, 0, 1);
      const Pose ring{.turn = turnOf(360 * ratio(i / sides % around, around)) * mirror};
      copies.push_back({within(outer.pose, within(ring, own)), dice});
    }
  }
  return copies;
}

bool isSlantedAndEndless(const Mark& mark) {
  const auto* box = std::get_if<RoundedBox>(&mark.figure);
  return box != nullptr && std::max(box->half.x, box->half.y) == kEndlessM &&
         std::abs(mark.pose.turn[0].x * mark.pose.turn[0].y) > 1e-5F;
}

class StrokeReader {
 public:
  explicit StrokeReader(Field theme) : theme_(std::move(theme)) {}

  void readList(const Field& list, const std::vector<Copy>& outers, int depth) {
    for (const Field& stroke : list.items(1, kMostInList)) {
      if (stroke["motif"]) {
        readMotif(stroke, outers, depth);
      } else {
        readStroke(stroke, outers);
      }
    }
  }

  std::vector<Stroke> take() { return std::move(strokes_); }

 private:
  void readMotif(const Field& use, const std::vector<Copy>& outers, int depth) {
    use.allowOnly(fmt::format("motif {}", kCopyKeys));
    const std::string name = use["motif"].text();
    const Field motifs = theme_["motifs"];
    if (!motifs[name]) use["motif"].failUnknown("motif", name, keysOf(motifs.members()));
    if (depth == kMostDepth) use.fail(fmt::format("nests motifs over {} deep; does one use itself?", kMostDepth));
    readList(motifs[name], readCopies(use, outers), depth + 1);
  }

  void readStroke(const Field& field, const std::vector<Copy>& outers) {
    const Shape shape = field["shape"].choice(kShapes);
    field.allowOnly(fmt::format("{} {} {}", shape.keys, kPaintKeys, kCopyKeys));
    Stroke stroke{.paint = readPaint(field, theme_)};
    for (const Copy& copy : readCopies(field, outers)) {
      for (auto& [figure, at] : shape.read(field, copy.dice)) {
        const Pose pose = within(copy.pose, {.at = at});
        stroke.marks.push_back({std::move(figure), pose, copy.dice[stroke.marks.size()]});
        admit(stroke.marks.back(), stroke.paint, field);
      }
    }
    if (strokes_.size() == kMostStrokes) field.fail(fmt::format("makes over {} strokes; use fewer", kMostStrokes));
    strokes_.push_back(std::move(stroke));
  }

  void admit(const Mark& mark, const Paint& paint, const Field& field) {
    if (mark.pose.scale < 0.05F || mark.pose.scale > 4)
      field.fail("is scaled outside 0.05 to 4 in all; change its size");
    if (isSlantedAndEndless(mark)) field.fail("has no ends, so it can only be turned by quarter turns");
    work_ += workOf(mark, paint);
    if (++marks_ > kMostMarks || work_ > kMostWork) {
      field.fail("makes the picture too slow to paint; use fewer or smaller copies");
    }
  }

  Field theme_;
  std::vector<Stroke> strokes_;
  size_t marks_ = 0;
  float work_ = 0;
};

}  // namespace

std::vector<Stroke> readStrokes(const Field& list, const Field& theme) {
  StrokeReader reader(theme);
  reader.readList(list, {Copy{.dice = Dice()}}, 0);
  return reader.take();
}

image::Color readNamedColor(const Field& field, const Field& theme) {
  const std::string name = field.text();
  if (name.starts_with('#')) return image::readColor(field);
  const Field colors = theme["colors"];
  if (!colors[name]) field.failUnknown("colour", name, keysOf(colors.members()));
  return image::readColor(colors[name]);
}

}  // namespace backlot::surface
