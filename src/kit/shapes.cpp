#include "kit/shapes.h"

#include <algorithm>
#include "geometry/blocks.h"
#include "geometry/extrude.h"
#include "geometry/frozen_mesh.h"
#include "geometry/lathe.h"
#include "geometry/sheets.h"
#include "image/lettering.h"

namespace backlot::kit {
namespace {

using namespace geometry;  // NOLINT(google-build-using-namespace): this file is the bridge to it.

constexpr float kShortestM = 1e-4F;
constexpr float kLongestM = 5000;
constexpr size_t kMostPoints = 500;

/// A formula that must come out in a range.
struct Ranged {
  float operator()(const ShapeInputs& in) const { return formula.within(in.scope, least, most); }
  Formula formula;
  float least;
  float most;
};

Ranged ranged(const Field& field, float fallback, float least, float most) { return {{field, fallback}, least, most}; }
Ranged length(const Field& field) { return {Formula(field), kShortestM, kLongestM}; }
Ranged length(const Field& field, float fallback) { return ranged(field, fallback, 0, kLongestM); }

template <int N>
auto lengths(const Field& field) {
  return [size = Formulas<N>(field)](const ShapeInputs& in) { return size.within(in.scope, kShortestM, kLongestM); };
}

/// Every edge of a made thing is eased a little unless the recipe says otherwise.
auto bevelOf(const Field& part) {
  return [given = static_cast<bool>(part["bevel"]), bevel = length(part["bevel"], 0)](const ShapeInputs& in,
                                                                                      float thinnest) {
    return given ? bevel(in) : (thinnest < 0.01F ? 0 : std::min(0.004F, thinnest / 6));
  };
}

/// Points of N coordinates. One number more rounds that corner, `round` rounds them all, and `smooth` runs a spline
/// through them.
template <int N>
class Points {
 public:
  Points(const Field& list, const Field& part, bool closed, bool smooth = false)
      : smooth_(part["smooth"].flag(smooth && !part["round"])), closed_(closed) {
    for (const Field& point : list.items(closed ? 3 : 2, kMostPoints)) {
      const std::vector<Field> numbers = point.items(N, N + 1);
      auto& formulas = points_.emplace_back();
      for (int i = 0; i < N; ++i) formulas[i] = Formula(numbers[i]);
      formulas[N] = Formula(numbers.size() > N ? numbers[N] : part["round"], 0);
      if (numbers.size() > N) smooth_ = false;
    }
  }

  std::vector<glm::vec<N, float>> operator()(const ShapeInputs& in) const {
    Curve curve;
    std::vector<float> reaches;
    for (const auto& formulas : points_) {
      Vec3& point = curve.emplace_back(0);
      for (int i = 0; i < N; ++i) point[i] = formulas[i].within(in.scope, -kLongestM, kLongestM);
      reaches.push_back(formulas[N](in.scope));
    }
    curve = smooth_ ? splined(curve, closed_) : filleted(curve, reaches, closed_);
    return {curve.begin(), curve.end()};
  }

 private:
  std::vector<std::array<Formula, N + 1>> points_;
  bool smooth_;
  bool closed_;
};

auto turningOf(const Field& part) {
  return [sides = ranged(part["sides"], 0, 0, 256), arcDeg = ranged(part["arcDeg"], 360, 1, 360),
          flutes = ranged(part["flutes"], 0, 0, 64),
          depth = ranged(part["fluteDepth"], 0.06F, 0, 0.9F)](const ShapeInputs& in) {
    const int count = roundToInt(sides(in));
    return Turning{count == 0 ? 0 : std::max(count, 3), arcDeg(in), roundToInt(flutes(in)), depth(in)};
  };
}

Shape readBox(const Field& part) {
  static const std::vector<Named<Vec3>> kFaces{{"left", {-1, 0, 0}}, {"right", {1, 0, 0}}, {"bottom", {0, -1, 0}},
                                               {"top", {0, 1, 0}},   {"back", {0, 0, -1}}, {"front", {0, 0, 1}}};
  return
      [size = lengths<3>(part["size"]), bevel = bevelOf(part), taper = Formulas<2>(part["taper"], 1),
       without = part["without"].each([](const Field& face) { return face.choice(kFaces); })](const ShapeInputs& in) {
        const Vec3 sizeM = size(in);
        geometry::Mesh mesh = box(sizeM, bevel(in, smallest(sizeM)), taper.within(in.scope, 0, 100));
        for (const Vec3 way : without) {
          std::erase_if(mesh.faces, [&](const geometry::Face& face) {
            return glm::dot(unitOr(geometry::areaVector(mesh, face), Vec3(0)), way) > 0.9F;
          });
        }
        return mesh;
      };
}

Shape readCylinder(const Field& part) {
  const bool isCone = part["shape"].text() == "cone";
  return [radius = length(part["radius"]), height = length(part["height"]), bevel = bevelOf(part),
          turning = turningOf(part),
          top = length(part["topRadius"] || isCone ? part["topRadius"] : part["radius"], 0)](const ShapeInputs& in) {
    const float r = radius(in);
    const float h = height(in);
    return lathe(cylinderSection(r, top(in), h, bevel(in, std::min(r / 2, h))), turning(in));
  };
}

Shape readSphere(const Field& part) {
  return [radii = lengths<3>(part["radius"]), turning = turningOf(part)](const ShapeInputs& in) {
    const Vec3 radius = radii(in);
    const float r = largest(radius);
    const Turning how = turning(in);
    return transformed(lathe(capsuleSection(r, 2 * r, how.sides), how),
                       placement({0, -radius.y, 0}, Vec3(0), radius / r));
  };
}

Shape readCapsule(const Field& part) {
  return [radius = length(part["radius"]), height = length(part["height"]),
          turning = turningOf(part)](const ShapeInputs& in) {
    const Turning how = turning(in);
    return lathe(capsuleSection(radius(in), height(in), how.sides), how);
  };
}

Shape readTorus(const Field& part) {
  return [radius = length(part["radius"]), tube = length(part["tube"]), turning = turningOf(part)](
             const ShapeInputs& in) { return lathe(torusSection(radius(in), tube(in)), turning(in)); };
}

Shape readLathe(const Field& part) {
  const bool closed = part["closed"].flag();
  return [closed, profile = Points<2>(part["profile"], part, closed), thickness = length(part["thickness"], 0),
          turning = turningOf(part)](const ShapeInputs& in) {
    const float wall = thickness(in);
    const Loop points = profile(in);
    return lathe(closed ? points : (wall > 0 ? shellSection(points, wall) : solidSection(points)), turning(in));
  };
}

Shape readExtrude(const Field& part) {
  // Each frame carries the outline's X and Y, and the depth, to the axes that the plane names.
  static const std::array<Named<Mat3>, 3> kPlanes{{
      {"xy", Mat3(1)},
      {"xz", Mat3(1, 0, 0, 0, 0, 1, 0, 1, 0)},
      {"zy", Mat3(0, 0, 1, 0, 1, 0, 1, 0, 0)},
  }};
  if (part["holes"]) (void)part["holes"].items(0, 50);
  return [outline = Points<2>(part["outline"], part, true), depth = length(part["depth"]), bevel = bevelOf(part),
          holes = part["holes"].each([&](const Field& hole) { return Points<2>(hole, part, true); }),
          plane = part["plane"].choice(kPlanes, Mat3(1))](const ShapeInputs& in) {
    Polygon polygon{outline(in), {}};
    for (const auto& hole : holes) polygon.holes.push_back(hole(in));
    const float d = depth(in);
    const Mat4 standing = placement({0, plane[2].y * d / 2, 0}) * Mat4(plane);
    return transformed(extrude(polygon, d, bevel(in, d)), standing);
  };
}

auto scalesOf(const Field& field) {
  std::vector<Ranged> scales;
  for (const Field& item : field.isList() ? field.items(1, kMostPoints) : std::vector{field})
    scales.push_back(length(item, 1));
  return [scales](const ShapeInputs& in) {
    std::vector<float> values;
    values.reserve(scales.size());
    for (const Ranged& scale : scales) values.push_back(scale(in));
    return values;
  };
}

Shape readTube(const Field& part) {
  const bool closed = part["closed"].flag();
  (void)part["radius"].json();
  return [closed, path = Points<3>(part["path"], part, closed, true), radii = scalesOf(part["radius"]),
          turning = turningOf(part)](const ShapeInputs& in) {
    const std::vector<float> radius = radii(in);
    const float widest = *std::max_element(radius.begin(), radius.end());
    const int sides = turning(in).sides > 0 ? turning(in).sides : (widest < 0.006F ? 6 : sidesFor(widest));
    return sweep(arc({0, 0}, 1, 0, 360, sides), path(in), radius, closed);
  };
}

Shape readSweep(const Field& part) {
  const bool closed = part["closed"].flag();
  return [closed, path = Points<3>(part["path"], part, closed, true),
          profile = Points<2>(part["profile"], Field(), true), scales = scalesOf(part["taper"])](
             const ShapeInputs& in) { return sweep(profile(in), path(in), scales(in), closed); };
}

Shape readSurround(const Field& part) {
  return
      [isArch = part["shape"].text() == "arch", size = lengths<3>(part["size"]), thickness = length(part["thickness"]),
       point = ranged(part["point"], 0, 0, 2), bevel = bevelOf(part)](const ShapeInputs& in) {
        const Vec3 sizeM = size(in);
        const float border = thickness(in);
        const Polygon outline = isArch ? archOutline(sizeM, border, point(in)) : frameOutline(sizeM, border);
        return extrude(outline, sizeM.z, bevel(in, std::min(border, sizeM.z)));
      };
}

Shape readCushion(const Field& part) {
  return [size = lengths<3>(part["size"]), puff = ranged(part["puff"], Cushion().puff, 0, 0.9F),
          pinch = ranged(part["pinch"], 0, 0, 1), pleats = Formulas<2>(part["pleats"], 1)](const ShapeInputs& in) {
    return cushion({size(in), puff(in), pinch(in), glm::ivec2(pleats.within(in.scope, 1, 40) + 0.5F)});
  };
}

Shape readRock(const Field& part) {
  return [size = lengths<3>(part["size"]), rough = ranged(part["rough"], Rock().rough, 0, 1),
          cleaves = ranged(part["cleaves"], 10, 0, 100),
          detail = ranged(part["detail"], 6, 1, 40)](const ShapeInputs& in) {
    return rock({size(in), rough(in), roundToInt(cleaves(in)), roundToInt(detail(in))}, in.scope.chance());
  };
}

Shape readCloth(const Field& part) {
  return [size = lengths<2>(part["size"]), folds = ranged(part["folds"], Cloth().folds, 0.5F, 200),
          depth = length(part["depth"], Cloth().depth), gather = ranged(part["gather"], 0, 0, 0.95F),
          tieAt = ranged(part["tieAt"], Cloth().tieAt, 0.05F, 1)](const ShapeInputs& in) {
    return cloth({size(in), folds(in), depth(in), gather(in), tieAt(in)}, in.scope.chance());
  };
}

Shape readLeaf(const Field& part) {
  const float widest = part["shape"].text() == "blade" ? 0 : Leaf().widestAt;
  return [size = lengths<2>(part["size"]), widestAt = ranged(part["widestAt"], widest, 0, 0.95F),
          bend = ranged(part["bendDeg"], Leaf().bendDeg, -360, 360), twist = ranged(part["twistDeg"], 0, -720, 720),
          fold = ranged(part["fold"], Leaf().fold, -3, 3),
          ripple = ranged(part["ripple"], 0, 0, 1)](const ShapeInputs& in) {
    const Vec2 sizeM = size(in);
    const Leaf shape{sizeM.y, sizeM.x, widestAt(in), bend(in), twist(in), fold(in), ripple(in)};
    // A tree's thousands of leaves are one leaf, moved. Only ripples are drawn by chance.
    thread_local std::optional<std::pair<Leaf, geometry::Mesh>> last;
    if (!last || last->first != shape || shape.ripple > 0) last.emplace(shape, leaf(shape, in.scope.dice()));
    return last->second;
  };
}

Shape readGround(const Field& part) {
  return [size = lengths<2>(part["size"]), level = Formulas<2>(part["level"], 0),
          relief = ranged(part["relief"], 0, -500, 500),
          wavelength = ranged(part["wavelength"], Ground().wavelength, 0.05F, kLongestM),
          rim = ranged(part["rim"], 0, -500, 500)](const ShapeInputs& in) {
    return ground({size(in), level(in.scope), relief(in), wavelength(in), rim(in)}, in.scope.chance());
  };
}

Shape readLettering(const Field& part) {
  if (part["text"].text().size() > 200) part["text"].fail("lettering is at most 200 bytes long");
  return [text = part["text"].text(), font = part["font"].choice(image::kFonts, image::kFonts[0].second),
          size = lengths<2>(part["size"]), depth = length(part["depth"], 0.004F)](const ShapeInputs& in) {
    Mesh letters;
    for (const Polygon& letter : polygonsOf(image::contoursOf(text == "$label" ? in.label : text, font))) {
      append(letters, extrude(letter, 1, 0));
    }
    if (letters.faces.empty()) return letters;
    const Bounds bounds = boundsOf(letters);
    const Vec2 room = size(in);
    const Vec2 fits = room / Vec2(bounds.size());
    const Vec3 scale(Vec2(std::min(fits.x, fits.y)), std::max(depth(in), kShortestM));
    return transformed(letters, placement(Vec3(0, room.y / 2, scale.z / 2) - scale * bounds.middle(), Vec3(0), scale));
  };
}

Shape readPicture(const Field& part) {
  (void)part["image"].text();
  // A decal floats a hair above the face that it is laid on.
  return [lift = part["shape"].text() == "decal" ? 0.001F : 0, size = lengths<2>(part["size"])](const ShapeInputs& in) {
    return transformed(card(size(in)), placement({0, 0, lift}));
  };
}

Shape readFrozenMesh(const Field& part) {
  return [asset = part["asset"].text()](const ShapeInputs& in) { return thaw(in.assets(asset), asset); };
}

}  // namespace

const std::vector<Named<ShapeKind>>& shapeKinds() {
  static const std::vector<Named<ShapeKind>> kKinds{
      {"box", {"size bevel taper without", readBox}},
      {"cylinder", {"radius topRadius height bevel sides arcDeg flutes fluteDepth", readCylinder}},
      {"cone", {"radius topRadius height bevel sides arcDeg flutes fluteDepth", readCylinder}},
      {"sphere", {"radius sides arcDeg flutes fluteDepth", readSphere}},
      {"capsule", {"radius height sides arcDeg flutes fluteDepth", readCapsule}},
      {"torus", {"radius tube sides arcDeg", readTorus}},
      {"lathe", {"profile smooth round closed thickness sides arcDeg flutes fluteDepth", readLathe}},
      {"extrude", {"outline holes smooth round depth bevel plane", readExtrude}},
      {"tube", {"path radius smooth round closed sides", readTube}},
      {"sweep", {"path profile taper smooth round closed", readSweep}},
      {"arch", {"size thickness point bevel", readSurround}},
      {"frame", {"size thickness bevel", readSurround}},
      {"cushion", {"size puff pinch pleats", readCushion}},
      {"cloth", {"size folds depth gather tieAt", readCloth}},
      {"rock", {"size rough cleaves detail", readRock}},
      {"leaf", {"size widestAt bendDeg twistDeg fold ripple", readLeaf}},
      {"blade", {"size widestAt bendDeg twistDeg fold ripple", readLeaf}},
      {"ground", {"size level relief wavelength rim", readGround}},
      {"lettering", {"text font size depth", readLettering}},
      {"picture", {"image size", readPicture}},
      {"decal", {"image size", readPicture}},
      {"mesh", {"asset slots lods", readFrozenMesh}},
  };
  return kKinds;
}

}  // namespace backlot::kit
