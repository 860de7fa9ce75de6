#include "set/passing_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "kit/daylight.h"
#include "set/thing.h"

namespace backlot::set {
namespace {

using geometry::Bounds;

/// From 0 by day to 1 once the sun has set.
float darknessAt(float hour) {
  constexpr float kLightingUpDeg = 14;
  return 1 - glm::smoothstep(0.0F, kLightingUpDeg, kit::sunElevationDeg(hour));
}

/// What the set and each of its cameras sweep through, from one end of the way to the other.
std::vector<Bounds> lanesOf(const Set& set) {
  constexpr float kEndlessM = 1e6F;
  constexpr float kRoundALensM = 0.25F;
  std::vector lanes{set.room.box().grown({0, 0, kEndlessM})};
  for (const Shot& shot : set.shots)
    lanes.push_back(Bounds{shot.fromM, shot.fromM}.grown({kRoundALensM, 0, kEndlessM}));
  return lanes;
}

/// One place in a row.
struct Cell {
  int64_t index = 0;
  float side = 1;    ///< -1 for the far side of a row that has both.
  float aheadM = 0;  ///< Of the vehicle, now.
};

class Passer {
 public:
  Passer(scene::Scene& scene, const Set& set, float hour, PieceStore& store, const kit::Staging& staging)
      : scene_(scene),
        set_(set),
        passing_(*set.passing),
        view_(set.views.at(passing_.scene)),
        store_(store),
        staging_(staging),
        lanes_(lanesOf(set)),
        darkness_(darknessAt(hour)),
        toSet_(placement({0, passing_.groundM, 0}, {0, passing_.headsBack ? 180 : 0, 0})),
        scope_(Dice(set.seed)["passing"]) {
    scope_.set("speed", passing_.speedMps);
    scope_.set("W", set.room.sizeM.x);
  }

  void addRows() {
    for (size_t number = 0; number < view_.rows.size(); ++number) {
      const kit::ViewRow& row = view_.rows[number];
      const Dice dice = scope_.dice()[number];
      const std::vector<const kit::Piece*> variants = variantsOf(row, dice["variant"]);
      for (const Cell& cell : cellsOf(row)) {
        const Dice own = dice[cell.side > 0 ? "left" : "right"][cell.index];
        addCopy(row, cell, *own["variant"].pick(variants), own,
                fmt::format("passing.{}.{}{}", number, cell.side > 0 ? 'l' : 'r', cell.index));
      }
    }
  }

 private:
  std::vector<const kit::Piece*> variantsOf(const kit::ViewRow& row, Dice dice) {
    const kit::Recipe& recipe = store_.recipes().at(row.piece, row.source["piece"]);
    std::vector<const kit::Piece*> variants;
    for (int variant = 0; variant < row.variants; ++variant) {
      Scope scope = scope_.inner(dice[variant]);
      scope.set("i", static_cast<float>(variant));
      const kit::Values params = paramsFor(recipe, row.params, scope, row.source);
      variants.push_back(&store_.piece({.ref = row.piece, .params = params, .variant = variant}));
    }
    return variants;
  }

  /// Distances along the way are doubles, so that a frame late in a day's drive is as steady as the first.
  [[nodiscard]] std::vector<Cell> cellsOf(const kit::ViewRow& row) const {
    std::vector<Cell> cells;
    const auto add = [&](int64_t index, double aheadM) {
      cells.push_back({index, 1, static_cast<float>(aheadM)});
      if (row.bothSides) cells.push_back({index, -1, static_cast<float>(aheadM)});
    };
    if (row.everyM == 0) {
      add(0, 0);
      return cells;
    }
    const double goneM = static_cast<double>(scene_.timeS) * passing_.speedMps * row.pace;
    const auto aheadOf = [&](int64_t index) { return static_cast<double>(index) * row.everyM - goneM; };
    for (auto index = static_cast<int64_t>(std::ceil((goneM - row.reachM) / row.everyM)); aheadOf(index) <= row.reachM;
         ++index)
      add(index, aheadOf(index));
    return cells;
  }

  [[nodiscard]] bool isInTheWay(const kit::Piece& piece, const Mat4& frame) const {
    return std::ranges::any_of(lanes_, [&](const Bounds& lane) {
      const auto enters = [&](const Bounds& box) { return box.transformed(frame).meets(lane); };
      return enters(piece.bounds) && std::ranges::any_of(piece.cover, enters);
    });
  }

  /// Over the last of its reach a copy goes down under the ground, as a ship goes over the horizon, so none pops.
  [[nodiscard]] float sinkingOf(const kit::ViewRow& row, const Cell& cell, float topM) const {
    constexpr float kSinksFrom = 0.7F;
    constexpr float kBuriedM = 0.3F;
    if (row.everyM == 0) return 0;
    return square(saturate((std::abs(cell.aheadM) / row.reachM - kSinksFrom) / (1 - kSinksFrom))) *
           std::max(topM - passing_.groundM + kBuriedM, 0.0F);
  }

  void addCopy(const kit::ViewRow& row, const Cell& cell, const kit::Piece& piece, Dice dice, std::string name) {
    Scope scope = scope_.inner(dice);
    scope.set("i", static_cast<float>(cell.index));
    scope.set("side", cell.side);
    if (row.when(scope) == 0) return;
    const Vec3 at = row.at.within(scope, -1e4F, 1e4F);
    Mat4 frame = toSet_ * placement({view_.middleM + cell.side * at.x, at.y, at.z + cell.aheadM},
                                    {0, row.yawDeg(scope) + (cell.side < 0 ? 180.0F : 0), 0},
                                    row.scale.within(scope, 0.01F, 100));
    if (row.everyM > 0 && isInTheWay(piece, frame)) return;
    frame[3].y -= sinkingOf(row, cell, piece.bounds.transformed(frame).max.y);

    scene::Node node{.name = std::move(name),
                     .transform = frame,
                     .piece = row.piece,
                     .role = "shell",
                     .tint = row.tints.empty() ? kit::Color(1) : dice["tint"].pick(row.tints),
                     .moves = row.everyM > 0};
    const size_t materials = scene_.materials.size();
    const size_t lights = scene_.lights.size();
    kit::addPiece(scene_, std::move(node), piece, set_.palette, kit::Burn(), staging_);
    for (scene::Material& material : std::span(scene_.materials).subspan(materials)) fit(material, row);
    dimLamps(lights, row, cell);
  }

  void fit(scene::Material& material, const kit::ViewRow& row) const {
    material.inputs.emissionStrength *= darkness_;
    // A street has thousands of lit panes, which would crowd out the set's own lamps if each were sampled.
    material.isLampFace = true;
    if (!row.isWater) return;
    const float forward = passing_.headsBack ? -1 : 1;
    const Hull& hull = passing_.hull;
    // The sea tells the heading from the hull's ends, so even no hull has a bow.
    const float bowM = hull.beamM > 0 ? hull.bowM : 1;
    material.sea = surface::Sea{passing_.speedMps, forward * hull.sternM, forward * bowM, hull.beamM};
  }

  /// The lights from `first` on. Far ones fade out and leave only their glowing faces.
  void dimLamps(size_t first, const kit::ViewRow& row, const Cell& cell) {
    constexpr float kLitToM = 150;
    const float endM = row.everyM > 0 ? std::min(kLitToM, row.reachM) : kLitToM;
    const float share = darkness_ * (1 - glm::smoothstep(0.6F * endM, endM, std::abs(cell.aheadM)));
    if (share == 0) scene_.lights.resize(first);
    for (scene::Light& light : std::span(scene_.lights).subspan(first)) light.intensity *= share;
  }

  scene::Scene& scene_;
  const Set& set_;
  const Passing& passing_;
  const kit::View& view_;
  PieceStore& store_;
  const kit::Staging& staging_;
  std::vector<Bounds> lanes_;
  float darkness_;
  Mat4 toSet_;
  Scope scope_;
};

}  // namespace

void addPassingView(scene::Scene& scene, const Set& set, float hour, PieceStore& store, const kit::Staging& staging) {
  if (set.passing) Passer(scene, set, hour, store, staging).addRows();
}

}  // namespace backlot::set
