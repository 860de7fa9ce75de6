#include "prop/sockets.h"

#include <algorithm>

#include "prop/definition.h"
#include "prop/lamp.h"
#include "prop/ledges.h"

namespace backlot::prop {
namespace {

using geometry::Bounds;
using scene::Socket;
using scene::SocketKind;

constexpr float kStandOffM = 0.42F;
constexpr float kPelvisM = 0.1F;    // Over a seat.
constexpr float kHandheldM = 0.5F;  // The longest side of what one hand carries.

Vec3 sideOf(float yawDeg) { return glm::round(heading(yawDeg)); }
float reachOf(const Bounds& bounds, Vec3 way) { return glm::dot(bounds.size(), glm::abs(way)); }

/// On the floor, straight out from the point and clear of the bounds.
Vec3 standingBy(const Bounds& bounds, Vec3 point, float yawDeg) {
  const Vec3 way = sideOf(yawDeg);
  const float past = glm::dot(bounds.middle() - point, way) + reachOf(bounds, way) / 2 + kStandOffM;
  return (point + past * way) * Vec3(1, 0, 1);
}

class Proposer {
 public:
  Proposer(const geometry::Mesh& mesh, const Survey& survey)
      : survey_(survey), bounds_(survey.bounds), ledges_(ledgesOf(mesh, survey)) {}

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
    const float frontDeg = back ? std::remainder(*back + 180, 360.0F) : (size.z > 1.5F * size.x ? 90.0F : 0.0F);
    const float widthM = reachOf(seat->bounds, sideOf(frontDeg + 90));
    const int count = std::clamp(floorToInt(widthM / kEachM + 0.2F), 1, 8);
    const bool hasTwoSides = !back && count > 1;
    for (int i = 0; i < (hasTwoSides ? 2 * count : count); ++i) {
      const float yawDeg = i < count ? frontDeg : std::remainder(frontDeg + 180, 360.0F);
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

  /// The highest of the broad ledges.
  [[nodiscard]] const Ledge* top() const {
    const Ledge* best = nullptr;
    for (const Ledge& one : ledges_) {
      if (one.areaM2 > 0.35F * ledges_.front().areaM2 && (best == nullptr || one.heightM > best->heightM)) best = &one;
    }
    return best;
  }

  static bool isRound(const Ledge& ledge) {
    const Vec3 size = ledge.bounds.size();
    return ledge.areaM2 < 0.86F * size.x * size.z && std::abs(size.x - size.z) < 0.15F * size.x;
  }

  static Socket surfaceOf(const Ledge& ledge, const std::string& role, float marginM) {
    const Vec3 size = ledge.bounds.size();
    Socket socket{SocketKind::Place, role, ledge.pointNear(ledge.bounds.middle())};
    const Vec3 room = glm::max(size - 2.0F * (glm::abs(socket.positionM - ledge.bounds.middle()) + marginM), 0.02F);
    socket.radiusM = std::min(room.x, room.z) / 2;
    if (!isRound(ledge)) socket.sizeM = {room.x, room.z};
    return socket;
  }

  void addSettings(Sockets& sockets) const {
    constexpr float kInM = 0.25F;
    constexpr float kPlateM = 0.14F;
    const Ledge* table = top();
    if (table == nullptr) return;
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
        Socket& socket = sockets.emplace_back(surfaceOf(part, "storage", 0.02F));
        socket.approaches.push_back(standingBy(bounds_, socket.positionM, 0));
      }
    }
  }

  void addStation(Sockets& sockets, const std::string& role, float sideDeg) const {
    const Vec3 feet = standingBy(bounds_, bounds_.middle(), sideDeg);
    Socket& socket = sockets.emplace_back(Socket{SocketKind::Use, role, feet, std::remainder(sideDeg + 180, 360.0F)});
    socket.approaches = {feet};
    if (role == "vendor")
      socket.approaches = {standingBy(bounds_, feet, sideDeg - 90), standingBy(bounds_, feet, sideDeg + 90)};
  }

  /// One hand takes what sticks out furthest at about half its height, as a handle does. Two take its sides.
  void addGrips(Sockets& sockets, const std::string& role) const {
    const bool isHandheld = largest(bounds_.size()) < kHandheldM || bounds_.volume() < 0.08F;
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
    return {.role = "furniture", .has = {"shelves"}, .stations = {{"browse", 0}}};
  if (!rest || rest->areaM2 < 0.06F || rest->areaM2 < 0.2F * size.x * size.z) return {.role = "dressing"};
  const Vec3 room = rest->bounds.size();
  const bool isLow = rest->heightM > 0.25F && rest->heightM < 0.68F;
  const bool hasABack = proposer.backOf(*rest).has_value();
  if (isLow && hasABack && std::max(size.x, size.z) > 1.8F && std::min(room.x, room.z) > 0.8F)
    return {.role = "furniture", .has = {"bed"}};
  if (isLow && (hasABack || std::min(room.x, room.z) < 0.45F)) return {.role = "seat", .has = {"seats"}};
  return {.role = "furniture", .top = ""};
}

Sockets proposedSockets(const model::Model& model, const Survey& survey, const Use& use) {
  const Proposer proposer(model.mesh, survey);
  Sockets sockets;
  if (contains(use.has, "seats")) proposer.addSeats(sockets);
  if (contains(use.has, "bed")) proposer.addBed(sockets);
  for (const auto& [role, sideDeg] : use.stations) proposer.addStation(sockets, role, sideDeg);
  if (contains(use.has, "settings")) proposer.addSettings(sockets);
  if (contains(use.has, "shelves")) proposer.addShelves(sockets);
  if (use.top && proposer.top() != nullptr) sockets.push_back(Proposer::surfaceOf(*proposer.top(), *use.top, 0.02F));
  const bool isALamp = contains(use.has, "light");
  if (isALamp) sockets.push_back(lightOf(model, survey));
  if (!use.grip.empty()) proposer.addGrips(sockets, use.grip);
  if (isALamp && use.on.empty() && largest(survey.bounds.size()) < kHandheldM) proposer.addGrips(sockets, "carry");
  return sockets;
}

Sockets fitForAPackage(const Sockets& sockets, const Bounds& bounds) {
  Sockets kept;
  for (Socket socket : sockets) {
    socket.role = slugOf(socket.role);
    for (const float yawDeg : socket.approaches.empty() && socket.kind != SocketKind::Grip
                                  ? std::vector{0.0F, 90.0F, -90.0F, 180.0F}
                                  : std::vector<float>())
      socket.approaches.push_back(standingBy(bounds, socket.positionM, yawDeg));
    socket.approaches.resize(std::min(socket.approaches.size(), kMostApproaches));
    // A millimetre to spare, for the rounding in the file.
    const auto crowds = [&](const Socket& other) { return !crowdingOf(socket, other, 0.001F).empty(); };
    if (kept.size() < kMostSockets && std::ranges::none_of(kept, crowds)) kept.push_back(std::move(socket));
  }
  return kept;
}

}  // namespace backlot::prop
