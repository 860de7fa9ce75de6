#include "prop/workplace.h"

#include <algorithm>
#include <array>

#include "prop/sides.h"
#include "prop/surfaces.h"

namespace backlot::prop {
namespace {

using geometry::Bounds;
using scene::Socket;
using scene::SocketKind;
using Sockets = std::vector<Socket>;

constexpr Vec3 kOnTheFloor(1, 0, 1);
constexpr float kHandleM = 0.025F;

template <class Test>
std::vector<Vec3> pointsWhere(const Survey& survey, Test test) {
  std::vector<Vec3> points;
  for (const geometry::Spot& spot : survey.exposed) {
    if (test(spot.point)) points.push_back(spot.point);
  }
  return points;
}

template <class Test>
std::vector<Ledge> ledgesWhere(std::vector<Ledge> ledges, Test test) {
  std::erase_if(ledges, [&](const Ledge& one) { return !test(one); });
  return ledges;
}

Bounds boundsRound(const std::vector<Vec3>& points) {
  Bounds bounds;
  for (const Vec3 point : points) bounds.add(point);
  return bounds;
}

/// The middle of a gap from side to side that someone can stand in. A floor, a roof and corner posts do not close it.
std::optional<Vec3> aisleOf(const Survey& survey) {
  constexpr float kNarrowestM = 0.35F;
  const Bounds& bounds = survey.bounds;
  std::vector<Vec3> points = pointsWhere(survey, [&](Vec3 p) {
    return p.y > 0.2F && p.y < 1.7F && std::abs(p.x - bounds.middle().x) < 0.3F * bounds.size().x;
  });
  std::ranges::sort(points, {}, [](Vec3 p) { return p.z; });
  std::optional<Vec3> feet;
  float widestM = kNarrowestM;
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec3 middle(bounds.middle().x, 0, (points[i].z + points[i - 1].z) / 2);
    const auto isOpen = [&](float yawDeg) { return !survey.tree.hit(middle + Vec3(0, 1.4F, 0), sideOf(yawDeg)); };
    if (points[i].z - points[i - 1].z < widestM || std::ranges::none_of(std::array{0.0F, 90.0F, -90.0F}, isOpen))
      continue;
    widestM = points[i].z - points[i - 1].z;
    feet = middle;
  }
  return feet;
}

struct Shafts {
  float headingDeg = 0;
  std::vector<Vec3> tips;  ///< One for a pole and two for a pair. None when neither end is slender.
};

Shafts shaftsOf(const Survey& survey) {
  constexpr float kSlenderM = 0.3F;
  const Bounds& bounds = survey.bounds;
  const auto endAt = [&](float yawDeg, float lengthM) {
    const Vec3 way = sideOf(yawDeg);
    return pointsWhere(survey,
                       [&](Vec3 p) { return glm::dot(p - bounds.middle(), way) > reachOf(bounds, way) / 2 - lengthM; });
  };
  const float axisDeg = bounds.size().x > bounds.size().z ? 90 : 0;
  float yawDeg = axisDeg;
  if (endAt(yawDeg, kSlenderM).size() > endAt(oppositeOf(yawDeg), kSlenderM).size()) yawDeg = oppositeOf(yawDeg);
  const std::vector<Vec3> end = endAt(yawDeg, kSlenderM);
  const Bounds tip = boundsRound(endAt(yawDeg, 0.2F));
  if (tip.empty() || 2 * end.size() > endAt(oppositeOf(yawDeg), kSlenderM).size() ||
      boundsRound(end).size().y > kSlenderM)
    return {axisDeg};
  const Vec3 across = sideOf(yawDeg + 90);
  const float spanM = reachOf(tip, across);
  Shafts shafts{yawDeg};
  for (const float share : spanM < 0.25F ? std::vector{0.0F} : std::vector{0.5F, -0.5F})
    shafts.tips.push_back(survey.tree.nearest(tip.middle() + share * spanM * across).value_or(geometry::Spot()).point);
  return shafts;
}

/// The middle of the floor under it, for a fireplace that has none of its own.
Ledge groundUnder(const Bounds& bounds) {
  constexpr int kAcross = 9;
  const float sideM = std::max(std::min(bounds.size().x, bounds.size().z) / 2, 0.01F);
  Ledge ground{.bounds = Bounds{bounds.base(), bounds.base()}.grown(sideM / 2 * kOnTheFloor), .areaM2 = square(sideM)};
  for (int i = 0; i < kAcross * kAcross; ++i) {
    const glm::ivec3 cell(i % kAcross - kAcross / 2, 0, i / kAcross - kAcross / 2);
    ground.points.push_back(bounds.base() + sideM / kAcross * Vec3(cell));
  }
  return ground;
}

/// From one share of its longer side to another.
std::optional<Ledge> stretchOf(const Ledge& ledge, float from, float to) {
  Bounds bounds = ledge.bounds;
  const int axis = bounds.size().z > 1.2F * bounds.size().x ? 2 : 0;
  bounds.min[axis] = glm::mix(ledge.bounds.min[axis], ledge.bounds.max[axis], from);
  bounds.max[axis] = glm::mix(ledge.bounds.min[axis], ledge.bounds.max[axis], to);
  return partOf(ledge, bounds);
}

class Workplace {
 public:
  Workplace(const Survey& survey, std::vector<Ledge> ledges, const Use& use)
      : survey_(survey), bounds_(survey.bounds), use_(use), ledges_(std::move(ledges)), shafts_(shaftsOf(survey)) {
    if (standsAt(Side::Aisle)) aisle_ = aisleOf(survey);
    if (aisle_) {
      const float z = aisle_->z;
      rear_ = ledgesWhere(ledges_, [&](const Ledge& one) { return one.bounds.max.z < z && one.heightM <= kOverheadM; });
      std::erase_if(ledges_, [&](const Ledge& one) { return one.bounds.min.z < z; });
    }
    for (const Perch perch : use.places.empty() ? std::vector<Perch>() : use.places.front().at) {
      if (!main_) main_ = ledgeAt(perch);
    }
    if (main_ && use.places.front().isCentral) main_ = wholeOf(*main_);
    if (main_ && (standsAt(Side::Wing) || use.hold == Hold::Wing)) wing_ = wingBeside(main_->bounds);
  }

  [[nodiscard]] Sockets sockets() const {
    Sockets all;
    for (const Station& station : use_.stations) addAtItsPart(all, station);
    addAtSides(all);
    const Sockets stations = all;
    for (Socket& place : places()) {
      // It is served from where someone stands already, and so never through a chimney.
      for (const Socket& station : stations) place.approaches.push_back(station.positionM);
      std::ranges::stable_sort(place.approaches, {}, [&](Vec3 feet) { return glm::distance(feet, place.positionM); });
      all.push_back(std::move(place));
    }
    if (!use_.grip.empty()) addGrips(all);
    return all;
  }

 private:
  [[nodiscard]] bool standsAt(Side side) const { return std::ranges::count(use_.stations, side, &Station::side) > 0; }

  /// With the rest of its level and what lies under the things in its middle, as a bed of ash runs on under the logs.
  [[nodiscard]] Ledge wholeOf(const Ledge& ledge) const {
    constexpr float kLevelM = 0.02F;
    const Bounds near = ledge.bounds.grown(Vec3(0.25F * survey_.diagonalM));
    Ledge whole{.heightM = ledge.heightM, .headroomM = ledge.headroomM};
    for (const Ledge& other : ledges_) {
      if (std::abs(other.heightM - ledge.heightM) < kLevelM && near.meets(other.bounds)) whole.add(other);
    }
    if (whole.points.empty()) return ledge;
    const Vec3 middle(whole.bounds.middle().x, ledge.heightM, whole.bounds.middle().z);
    if (survey_.tree.hit(middle + Vec3(0, kLevelM, 0), {0, -1, 0}, 2 * kLevelM)) whole.points.push_back(middle);
    return whole;
  }

  /// What reaches out to the left or the right of the working part, as bellows do from a forge.
  [[nodiscard]] std::optional<Bounds> wingBeside(const Bounds& part) const {
    constexpr float kShortestM = 0.4F;
    Bounds left = bounds_;
    Bounds right = bounds_;
    left.max.x = part.min.x - 0.05F;
    right.min.x = part.max.x + 0.05F;
    const Bounds& wing = left.size().x > right.size().x ? left : right;
    return wing.size().x > kShortestM ? std::optional(wing) : std::nullopt;
  }

  [[nodiscard]] std::optional<Ledge> ledgeAt(Perch perch) const {
    const auto between = [&](float lowM, float highM, float leastM2) {
      return ledgesWhere(ledges_, [&](const Ledge& one) {
        return one.heightM >= lowM && one.heightM <= highM && one.areaM2 > leastM2;
      });
    };
    const float footprintM2 = bounds_.size().x * bounds_.size().z;
    std::vector<Ledge> found;
    switch (perch) {
      case Perch::Top: return topOf(ledges_);
      case Perch::Rear: return topOf(rear_);
      case Perch::Above:
        return main_ ? topOf(between(main_->heightM + 0.25F, kOverheadM, 0.15F * main_->areaM2)) : std::nullopt;
      case Perch::Waist:
        found = between(0.35F, 1.3F, 0.05F * footprintM2);
        return topOf(found.empty() ? found : between(0.35F, 1.3F, 0.5F * found.front().areaM2));
      case Perch::Base:
        found = between(0, 0.4F * bounds_.max.y, 0.05F * footprintM2);
        return found.empty() ? groundUnder(bounds_) : found.front();
      case Perch::Beside:
        // A long ledge is shared. A short one has none to spare, so the next one down is taken.
        if (main_ && largest(main_->bounds.size()) < 0.9F)
          found = between(0.15F, main_->heightM - 0.05F, 0.3F * main_->areaM2);
    }
    return topOf(found);
  }

  [[nodiscard]] Sockets places() const {
    const auto on = [](const Ledge& ledge, const Place& place) {
      return surfaceOf(place.isCentral ? ledge : clearestOf(ledge), place.role);
    };
    if (!main_) return {};
    const Place& first = use_.places.front();
    const Ledge whole = first.isCentral ? *main_ : clearestOf(*main_);
    std::vector<Ledge> ends;
    for (const float from : {0.0F, 0.75F}) {
      if (const std::optional<Ledge> end = stretchOf(whole, from, from + 0.25F)) ends.push_back(*end);
    }
    Sockets all{surfaceOf(whole, first.role)};
    for (const Place& place : std::span(use_.places).subspan(1)) {
      for (const Perch perch : place.at) {
        std::optional<Ledge> ledge = ledgeAt(perch);
        if (!ledge && perch == Perch::Beside && !ends.empty()) {
          ledge = ends.back();
          ends.pop_back();
          all.front() = surfaceOf(stretchOf(whole, 0.25F, 0.75F).value_or(whole), first.role);
        }
        if (!ledge) continue;
        all.push_back(on(*ledge, place));
        break;
      }
    }
    // Its corners may be under jambs or stones.
    const Vec3 size = whole.bounds.size();
    if (whole.areaM2 < 0.7F * size.x * size.z) all.front().sizeM = Vec2(0);
    return all;
  }

  void addAtItsPart(Sockets& sockets, const Station& station) const {
    const auto add = [&](Vec3 feet, float yawDeg, std::vector<Vec3> approaches) {
      sockets.push_back({SocketKind::Use, station.role, feet, yawDeg, 0, Vec2(0), std::move(approaches)});
    };
    if (station.side == Side::Aisle) {
      const Vec3 feet = aisle_.value_or(standingBy(bounds_, bounds_.middle(), 180));
      add(feet, 0, {standingBy(bounds_, feet, 90), standingBy(bounds_, feet, -90)});
    }
    if (station.side == Side::Wing && wing_) {
      const Vec3 feet = standingBy(bounds_, wing_->middle(), 0);
      add(feet, 180, {feet});
    }
    if (station.side == Side::Shafts || station.side == Side::Handles) {
      const float outDeg = shafts_.headingDeg;
      const Vec3 ahead = standingBy(bounds_, bounds_.middle(), outDeg);
      const Vec3 between =
          shafts_.tips.size() == 2 ? boundsRound(shafts_.tips).middle() - 0.2F * sideOf(outDeg) : ahead;
      add(survey_.tree.distanceTo(between) > 0.15F ? between * kOnTheFloor : ahead,
          station.side == Side::Shafts ? outDeg : oppositeOf(outDeg), {ahead});
    }
  }

  [[nodiscard]] std::vector<float> headingsOf(Side side) const {
    const bool isDeep = bounds_.size().z > 1.2F * bounds_.size().x;
    switch (side) {
      case Side::Front: return {0};
      case Side::Right: return {90};
      case Side::Back: return {180};
      case Side::Left: return {-90};
      case Side::Long:
      case Side::Short: return isDeep == (side == Side::Long) ? std::vector{-90.0F, 90.0F} : std::vector{0.0F, 180.0F};
      case Side::Tail: return {oppositeOf(shafts_.headingDeg)};
      default: return {};
    }
  }

  /// Those of one role on one side are spread along it, as many as there is room for.
  void addAtSides(Sockets& sockets) const {
    constexpr float kEachM = 0.6F;
    std::vector<std::pair<std::string, float>> all;
    for (const Station& station : use_.stations) {
      for (const float sideDeg : headingsOf(station.side)) {
        if (use_.on != "wall" || sideDeg != 180) all.emplace_back(station.role, sideDeg);
      }
    }
    const Bounds& body = wing_ && main_ ? main_->bounds : bounds_;
    for (auto one = all.begin(); one != all.end(); ++one) {
      const Vec3 along = sideOf(one->second + 90);
      const float lengthM = reachOf(body, along);
      const int count = std::clamp(floorToInt(lengthM / kEachM), 1, static_cast<int>(std::ranges::count(all, *one)));
      const auto index = static_cast<int>(std::count(all.begin(), one, *one));
      if (index >= count) continue;
      const Vec3 feet =
          standingBy(bounds_, body.middle() + (ratio(2 * index + 1, 2 * count) - 0.5F) * lengthM * along, one->second);
      sockets.push_back({SocketKind::Use, one->first, feet, oppositeOf(one->second), 0, Vec2(0), {feet}});
    }
  }

  void addGrips(Sockets& sockets) const {
    for (const Vec3 tip : use_.hold == Hold::Shafts ? shafts_.tips : std::vector<Vec3>())
      sockets.push_back({SocketKind::Grip, use_.grip, tip, shafts_.headingDeg, kHandleM});
    if (use_.hold != Hold::Wing || !wing_) return;
    // A lever is what comes nearest to whoever works it.
    const Bounds wing = *wing_;
    const std::vector<Vec3> points =
        pointsWhere(survey_, [&](Vec3 p) { return wing.holds(p) && p.y > 0.6F && p.y < 1.8F; });
    if (!points.empty())
      sockets.push_back(
          {SocketKind::Grip, use_.grip, std::ranges::max(points, {}, [](Vec3 p) { return p.z; }), 180, kHandleM});
  }

  const Survey& survey_;
  Bounds bounds_;
  const Use& use_;
  std::vector<Ledge> ledges_;  ///< In front of the aisle, if there is one.
  std::vector<Ledge> rear_;
  Shafts shafts_;
  std::optional<Vec3> aisle_;
  std::optional<Ledge> main_;  ///< Of the first place.
  std::optional<Bounds> wing_;
};

}  // namespace

Sockets workplaceOf(const Survey& survey, std::vector<Ledge> ledges, const Use& use) {
  return Workplace(survey, std::move(ledges), use).sockets();
}

}  // namespace backlot::prop
