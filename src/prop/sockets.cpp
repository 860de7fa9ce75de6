#include "prop/sockets.h"

#include <algorithm>

#include "prop/definition.h"
#include "prop/lamp.h"
#include "prop/sides.h"
#include "prop/surfaces.h"
#include "prop/workplace.h"

namespace backlot::prop {
namespace {

using geometry::Bounds;
using model::kPelvisM;
using scene::Socket;
using scene::SocketKind;

constexpr float kHandheldM = 0.5F;  // The longest side of what one hand carries.

bool isForSomeone(const Socket& socket) { return socket.kind != SocketKind::Place && socket.kind != SocketKind::Grip; }

bool hasTheLike(const Sockets& sockets, const Socket& one) {
  return std::ranges::any_of(sockets,
                             [&](const Socket& other) { return other.kind == one.kind && other.role == one.role; });
}

/// Two grips, or two surfaces on one level.
bool areRivals(const Socket& a, const Socket& b) {
  if (a.kind == SocketKind::Grip) return b.kind == SocketKind::Grip;
  return a.isSurface() && b.isSurface() && std::abs(a.positionM.y - b.positionM.y) < 0.05F;
}

class Proposer {
 public:
  Proposer(const geometry::Mesh& mesh, const Survey& survey)
      : survey_(survey), bounds_(survey.bounds), ledges_(ledgesOf(mesh, survey)) {}

  [[nodiscard]] const std::vector<Ledge>& ledges() const { return ledges_; }

  /// The broadest ledge with that much room over it, with those that are nearly as high, as a sofa's cushions are.
  [[nodiscard]] std::optional<Ledge> restingPlace(float headroomM) const {
    const auto appeal = [&](const Ledge& one) {
      const bool isAtItsFoot = one.heightM < 0.15F * bounds_.max.y && bounds_.max.y > 0.3F;
      return one.areaM2 * (one.headroomM > headroomM ? 1 : 0.01F) * (isAtItsFoot ? 0.1F : 1);
    };
    if (ledges_.empty()) return std::nullopt;
    const Ledge& best = *std::ranges::max_element(ledges_, {}, appeal);
    Ledge whole = best;
    for (const Ledge& other : ledges_) {
      if (&other != &best && other.headroomM > headroomM && std::abs(other.heightM - best.heightM) < 0.05F &&
          other.areaM2 > 0.15F * best.areaM2)
        whole.add(other);
    }
    return whole;
  }

  /// The heading of the side on which most rises over the ledge: a backrest or a headboard.
  [[nodiscard]] std::optional<float> backOf(const Ledge& ledge) const {
    const float rise = bounds_.max.y - ledge.heightM;
    Vec3 sum(0);
    int count = 0;
    for (const geometry::Spot& spot : survey_.exposed) {
      if (spot.point.y < ledge.heightM + 0.5F * rise) continue;
      sum += (spot.point - ledge.bounds.middle()) / ledge.bounds.grown(Vec3(0.01F)).size();
      ++count;
    }
    const Vec3 off = sum / static_cast<float>(std::max(count, 1));
    if (rise < 0.07F || std::max(std::abs(off.x), std::abs(off.z)) < 0.15F) return std::nullopt;
    return 90 * std::round(yawOf(off) / 90);
  }

  void addSeats(Sockets& sockets) const {
    constexpr float kEachM = 0.58F;
    constexpr float kThighM = 0.3F;
    const std::optional<Ledge> seat = restingPlace(0.5F);
    if (!seat) return;
    const std::optional<float> back = backOf(*seat);
    const Vec3 size = seat->bounds.size();
    const float frontDeg = back ? oppositeOf(*back) : (size.z > 1.5F * size.x ? 90.0F : 0.0F);
    const float widthM = reachOf(seat->bounds, sideOf(frontDeg + 90));
    const int count = std::clamp(floorToInt(widthM / kEachM + 0.2F), 1, 8);
    const bool hasTwoSides = !back && count > 1;
    for (int i = 0; i < (hasTwoSides ? 2 * count : count); ++i) {
      const float yawDeg = i < count ? frontDeg : oppositeOf(frontDeg);
      const float depthM = reachOf(seat->bounds, sideOf(yawDeg));
      const float forwardM = std::max(depthM / 2 - kThighM, hasTwoSides ? depthM / 6 : 0);
      const float along = ratio(2 * (i % count) + 1, 2 * count) - 0.5F;
      const Vec3 at =
          seat->pointNear(seat->bounds.middle() + forwardM * sideOf(yawDeg) + along * widthM * sideOf(yawDeg + 90));
      Socket& socket = sockets.emplace_back(Socket{SocketKind::Sit, "", at + Vec3(0, kPelvisM, 0), yawDeg});
      socket.approaches.push_back(standingBy(bounds_, at, yawDeg));
      if (i % count == 0) socket.approaches.push_back(standingBy(bounds_, at, yawDeg - 90));
      if (i % count == count - 1) socket.approaches.push_back(standingBy(bounds_, at, yawDeg + 90));
    }
  }

  void addBed(Sockets& sockets) const {
    const std::optional<Ledge> bed = restingPlace(0.4F);
    if (!bed) return;
    const Vec3 size = bounds_.size();
    float headDeg = backOf(*bed).value_or(size.x > size.z ? -90 : 180);
    // A daybed's back is along its side.
    if (reachOf(bounds_, sideOf(headDeg + 90)) > 1.4F * reachOf(bounds_, sideOf(headDeg)))
      headDeg = size.x > size.z ? -90 : 180;
    const float widthM = reachOf(bed->bounds, sideOf(headDeg + 90));
    const std::vector<float> places = widthM < 1.25F ? std::vector{0.0F} : std::vector{-0.23F, 0.23F};
    for (const float across : places) {
      const Vec3 at = bed->pointNear(bounds_.middle() + across * widthM * sideOf(headDeg + 90));
      Socket& socket = sockets.emplace_back(Socket{SocketKind::Sleep, "", at + Vec3(0, kPelvisM, 0), headDeg});
      if (across <= 0) socket.approaches.push_back(standingBy(bounds_, at, headDeg - 90));
      if (across >= 0) socket.approaches.push_back(standingBy(bounds_, at, headDeg + 90));
      socket.approaches.push_back(standingBy(bounds_, at, headDeg + 180));
    }
    for (const float turnDeg : {-90.0F, 90.0F}) {
      const float yawDeg = std::remainder(headDeg + turnDeg, 360.0F);
      const Vec3 at = bed->pointNear(bounds_.middle() + std::max(widthM / 2 - 0.2F, 0.0F) * sideOf(yawDeg));
      sockets.push_back(
          {SocketKind::Sit, "", at + Vec3(0, kPelvisM, 0), yawDeg, 0, Vec2(0), {standingBy(bounds_, at, yawDeg)}});
    }
  }

  void addSettings(Sockets& sockets) const {
    constexpr float kInM = 0.25F;
    constexpr float kPlateM = 0.14F;
    const std::optional<Ledge> table = topOf(ledges_);
    if (!table) return;
    const Vec3 size = table->bounds.size();
    const float narrowM = std::min(size.x, size.z);
    const bool isToDineAt = table->heightM > 0.6F && table->heightM < 1.15F && narrowM > 0.55F;
    // The longer sides come first, and a setting that would crowd an earlier one is dropped later.
    for (const float yawDeg :
         size.x >= size.z ? std::array{0.0F, 180.0F, 90.0F, -90.0F} : std::array{90.0F, -90.0F, 0.0F, 180.0F}) {
      const float lengthM = reachOf(table->bounds, sideOf(yawDeg + 90));
      const int count = !isToDineAt ? 0 : (isRound(*table) ? 1 : std::clamp(floorToInt(lengthM / 0.76F), 1, 6));
      for (int i = 0; i < count; ++i) {
        const float outM = reachOf(table->bounds, sideOf(yawDeg)) / 2 - std::min(kInM, narrowM / 2 - kPlateM - 0.02F);
        const Vec3 at = table->pointNear(table->bounds.middle() + outM * sideOf(yawDeg) +
                                         (ratio(2 * i + 1, 2 * count) - 0.5F) * lengthM * sideOf(yawDeg + 90));
        sockets.push_back(
            {SocketKind::Place, "setting", at, yawDeg, kPlateM, Vec2(0), {standingBy(bounds_, at, yawDeg)}});
      }
    }
    const float marginM = isToDineAt ? kInM + kPlateM + 0.03F : 0.02F;
    if (narrowM > 2 * marginM + 0.1F || !isToDineAt) sockets.push_back(surfaceOf(*table, "", marginM));
  }

  [[nodiscard]] std::vector<const Ledge*> shelves() const {
    std::vector<const Ledge*> found;
    for (const Ledge& one : ledges_) {
      if (one.areaM2 > 0.25F * ledges_.front().areaM2 && one.headroomM > 0.08F) found.push_back(&one);
    }
    std::ranges::stable_sort(found, {}, &Ledge::heightM);
    return found;
  }

  void addShelves(Sockets& sockets) const {
    for (const Ledge* shelf : shelves()) {
      const int count = shelf->bounds.size().x > 0.7F ? 2 : 1;
      for (int i = 0; i < count; ++i) {
        Ledge part = *shelf;
        part.bounds.min.x = glm::mix(shelf->bounds.min.x, shelf->bounds.max.x, ratio(i, count));
        part.bounds.max.x = glm::mix(shelf->bounds.min.x, shelf->bounds.max.x, ratio(i + 1, count));
        Socket& socket = sockets.emplace_back(surfaceOf(part, "storage"));
        socket.approaches.push_back(standingBy(bounds_, socket.positionM, 0));
      }
    }
  }

  /// One hand takes a hoop on top, or else what sticks out furthest at about half its height, as a handle does. Two
  /// take its sides.
  void addGrips(Sockets& sockets, const std::string& role) const {
    const bool isHandheld = largest(bounds_.size()) < kHandheldM || bounds_.volume() < 0.08F;
    if (const std::optional<Socket> hoop = isHandheld ? gripOnAHoop(role) : std::nullopt) {
      sockets.push_back(*hoop);
      return;
    }
    const Vec3 middle = bounds_.middle();
    for (const float side : isHandheld ? std::vector{1.0F} : std::vector{1.0F, -1.0F}) {
      Vec3 hand = middle + Vec3(side * bounds_.size().x / 2, isHandheld ? 0 : 0.1F * bounds_.size().y, 0);
      const Vec3 body = bodyMiddle();
      const Vec3 off = (middle - body) * Vec3(1, 0, 1);
      if (isHandheld && glm::length(off) > 0.05F * std::max(bounds_.size().x, bounds_.size().z))
        hand = middle + glm::normalize(off) * 0.42F * reachOf(bounds_, glm::normalize(off));
      const Vec3 palm = survey_.tree.nearest(hand).value_or(geometry::Spot()).point;
      const Vec3 inward = unitOr((body - palm) * Vec3(1, 0, 1), {-side, 0, 0});
      const std::optional<geometry::Spot> behind = survey_.tree.hit(palm + 0.002F * inward, inward);
      sockets.push_back({SocketKind::Grip, role, palm, std::round(yawOf(inward)),
                         std::clamp(behind ? behind->distance / 2 : 0, 0.005F, 0.04F)});
    }
  }

 private:
  /// The bail of a lantern or a bucket: a thin bar over its middle, with a hole under it that fingers go through.
  [[nodiscard]] std::optional<Socket> gripOnAHoop(const std::string& role) const {
    constexpr float kThickestM = 0.04F;
    constexpr float kHairM = 5e-4F;
    const Vec3 down(0, -1, 0);
    const Vec3 over = bodyMiddle() * Vec3(1, 0, 1) + Vec3(0, bounds_.max.y, 0);
    const std::optional<geometry::Spot> crown = survey_.tree.nearest(over, 0.08F * survey_.diagonalM);
    if (!crown) return std::nullopt;
    const std::optional<geometry::Spot> under = survey_.tree.hit(crown->point + kHairM * down, down, kThickestM);
    if (!under) return std::nullopt;
    const std::optional<geometry::Spot> next = survey_.tree.hit(under->point + kHairM * down, down, kThickestM);
    const Vec3 hole = under->point + (next ? next->distance : kThickestM) / 2 * down;
    const auto wallsAlong = [&](float yawDeg) {
      return (survey_.tree.hit(hole, heading(yawDeg)) ? 1 : 0) + (survey_.tree.hit(hole, -heading(yawDeg)) ? 1 : 0);
    };
    for (const float yawDeg : {0.0F, 90.0F}) {
      if (wallsAlong(yawDeg) == 0 && wallsAlong(yawDeg + 90) == 2)
        return Socket{SocketKind::Grip, role, (crown->point + under->point) / 2.0F, yawDeg,
                      std::max(under->distance / 2, 0.005F)};
    }
    return std::nullopt;
  }

  /// The median of its surface, which a handle hardly moves.
  [[nodiscard]] Vec3 bodyMiddle() const {
    Vec3 median = bounds_.middle();
    std::vector<geometry::Spot> spots = survey_.exposed;
    for (int axis = 0; axis < 3 && !spots.empty(); ++axis) {
      std::ranges::sort(spots, {}, [&](const geometry::Spot& spot) { return spot.point[axis]; });
      median[axis] = spots[spots.size() / 2].point[axis];
    }
    return median;
  }

  const Survey& survey_;
  Bounds bounds_;
  std::vector<Ledge> ledges_;
};

}  // namespace

Use guessedUse(const geometry::Mesh& mesh, const Survey& survey) {
  const Vec3 size = survey.bounds.size();
  if (largest(size) < kHandheldM) return {.role = "dressing", .on = "surface", .grip = "carry", .isDynamic = true};
  const Proposer proposer(mesh, survey);
  const std::optional<Ledge> rest = proposer.restingPlace(0.5F);
  const auto isBroad = [&](const Ledge* one) { return one->areaM2 > 0.35F * size.x * size.z; };
  if (std::ranges::count_if(proposer.shelves(), isBroad) >= 3)
    return {.role = "furniture", .has = {"shelves"}, .stations = {{"browse", Side::Front}}};
  if (!rest || rest->areaM2 < 0.06F || rest->areaM2 < 0.2F * size.x * size.z) return {.role = "dressing"};
  const Vec3 room = rest->bounds.size();
  const bool isLow = rest->heightM > 0.25F && rest->heightM < 0.68F;
  const bool hasABack = proposer.backOf(*rest).has_value();
  if (isLow && hasABack && std::max(size.x, size.z) > 1.8F && std::min(room.x, room.z) > 0.8F)
    return {.role = "furniture", .has = {"bed"}};
  if (isLow && (hasABack || std::min(room.x, room.z) < 0.45F)) return {.role = "seat", .has = {"seats"}};
  return {.role = "furniture", .places = {Place()}};
}

Sockets proposedSockets(const model::Model& model, const Survey& survey, const Use& use) {
  const Proposer proposer(model.mesh, survey);
  Sockets sockets;
  if (contains(use.has, "seats")) proposer.addSeats(sockets);
  if (contains(use.has, "bed")) proposer.addBed(sockets);
  std::ranges::move(workplaceOf(survey, proposer.ledges(), use), std::back_inserter(sockets));
  if (contains(use.has, "settings")) proposer.addSettings(sockets);
  if (contains(use.has, "shelves")) proposer.addShelves(sockets);
  const bool isALamp = contains(use.has, "light");
  if (isALamp) sockets.push_back(lightOf(model, survey));
  if (use.on == "wall" || use.on == "ceiling") return sockets;
  if (!use.grip.empty() && use.hold == Hold::Body) proposer.addGrips(sockets, use.grip);
  if (isALamp && use.grip.empty() && largest(survey.bounds.size()) < kHandheldM) proposer.addGrips(sockets, "carry");
  return sockets;
}

Sockets completed(Sockets own, const Sockets& proposed) {
  if (std::ranges::any_of(own, [&](const Socket& one) { return isForSomeone(one) && !hasTheLike(proposed, one); }))
    return own;
  Sockets lacking = proposed;
  // Whether it gives light is for the recipe to say.
  std::erase_if(lacking,
                [&](const Socket& one) { return one.isLight() || (!one.role.empty() && hasTheLike(own, one)); });
  // Settings need the room that a table's one surface takes.
  for (const Socket& one : lacking) {
    if (one.role == "setting")
      std::erase_if(own, [&](const Socket& mine) { return mine.role.empty() && areRivals(mine, one); });
  }
  for (Socket& mine : own) {
    const auto rival = std::ranges::find_if(lacking, [&](const Socket& one) { return areRivals(mine, one); });
    if (mine.role.empty() && rival != lacking.end()) mine.role = rival->role;
  }
  std::erase_if(lacking, [&](const Socket& one) {
    return hasTheLike(own, one) || std::ranges::any_of(own, [&](const Socket& mine) { return areRivals(mine, one); });
  });
  own.insert(own.end(), lacking.begin(), lacking.end());
  return own;
}

Sockets fitForAPackage(const Sockets& sockets, const Bounds& bounds, bool isOnAWall) {
  Sockets kept;
  for (Socket socket : sockets) {
    socket.role = slugOf(socket.role);
    if (socket.approaches.empty() && socket.kind != SocketKind::Grip) {
      // The wall is behind it, and a shoulder needs room from that too.
      Vec3 from = socket.positionM;
      if (isOnAWall) from.z = std::max(from.z, bounds.min.z + model::kStandOffM);
      for (const float yawDeg : {0.0F, 90.0F, -90.0F}) socket.approaches.push_back(standingBy(bounds, from, yawDeg));
      if (!isOnAWall) socket.approaches.push_back(standingBy(bounds, from, 180));
    }
    socket.approaches.resize(std::min(socket.approaches.size(), kMostApproaches));
    // A millimetre to spare, for the rounding in the file.
    const auto crowds = [&](const Socket& other) { return !crowdingOf(socket, other, 0.001F).empty(); };
    if (kept.size() < kMostSockets && std::ranges::none_of(kept, crowds)) kept.push_back(std::move(socket));
  }
  return kept;
}

}  // namespace backlot::prop
