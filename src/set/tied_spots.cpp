#include "set/tied_spots.h"

#include <algorithm>

#include "set/ties.h"

namespace backlot::set {
namespace {

using kit::Mount;

class Offers {
 public:
  Offers(const Search& search, const std::vector<Bond>& bonds) : search_(search), bonds_(bonds) {}

  std::vector<Offer> gather() {
    switch (search_.wish.mount) {
      case Mount::Surface: onSurfaces(); break;
      case Mount::Wall: onWalls(); break;
      case Mount::Floor: onTheFloor(); break;
      default:
        for (const Bond& bond : bonds_) add(by(bond, Relation::Above), 0);
        add(search_.wish, 0.5F);
    }
    if (search_.wish.at) add(search_.wish, -3);
    return std::move(offers_);
  }

 private:
  [[nodiscard]] Wish by(const Bond& bond, Relation relation, std::vector<Side> sides = {}) const {
    Wish wish = search_.wish;
    std::tie(wish.anchor, wish.relation, wish.sides, wish.slackM) =
        std::tuple(bond.other, relation, std::move(sides), 0.3F);
    wish.walls.clear();
    wish.at.reset();
    return wish;
  }

  void add(const Wish& wish, float cost) {
    trySpots({search_.layout, search_.thing, wish}, [&](const Spot& spot) {
      offers_.push_back({spot, cost, wish.anchor, wish.relation == Relation::Above});
      cost += 0.002F;
      return false;
    });
  }

  /// What has no surface of its own still has a top: a tray, a stool, a stack of books.
  void onTopOf(const Placed& carrier) {
    constexpr int kDraws = 30;
    const Bounds top = carrier.piece->bounds;
    for (int i = 0; i < kDraws; ++i) {
      const Dice dice = search_.wish.dice["top"][i];
      const Vec3 off = i == 0 ? Vec3(0) : top.size() * Vec3(dice["x"].spread(0.36F), 0, dice["z"].spread(0.36F));
      Vec3 point = carrier.point(top.base() + off + Vec3(0, top.size().y + 0.01F, 0));
      const std::optional<float> height = search_.layout.heightOn(carrier, point);
      point.y = height.value_or(0);
      if (height) offers_.push_back({{point, carrier.element.yawDeg, {}, &carrier}, 1.5F + glm::length(off), &carrier});
    }
  }

  void onSurfaces() {
    constexpr size_t kFewOffers = 60;
    std::vector<const Placed*> carriers;
    for (const Bond& bond : bonds_) {
      const Placed* under = search_.layout.find(bond.other->element.on);
      if (bond.tie == Tie::On && bond.isOwn) carriers.push_back(bond.other);
      if (under != nullptr) carriers.push_back(under);
    }
    // Books, towels and plates pile up.
    for (const Placed& other : search_.layout.all()) {
      const bool isFlat = other.extent().size().y < 0.6F * other.extent().size().x;
      if (isFlat && other.recipe == search_.thing.recipe && other.rule == search_.thing.rule &&
          other.element.on != "floor")
        onTopOf(other);
    }
    Wish anywhere = search_.wish;
    anywhere.at.reset();
    for (const Placed* carrier : carriers) {
      Wish wish = by({Tie::On, carrier, true}, Relation::On);
      for (int round = 0; round < 3; ++round) {
        wish.dice = search_.wish.dice[round];
        add(wish, 0);
      }
      onTopOf(*carrier);
    }
    if (carriers.empty() || offers_.size() < kFewOffers) add(anywhere, 0.5F);
  }

  void alongWalls(float cost) {
    Wish wish = search_.wish;
    wish.at.reset();
    for (const auto& [name, side] : kSides) {
      wish.walls = {side};
      add(wish, cost + costOfSide(side) + wish.dice["wall"][name].between(0, 0.5F));
    }
  }

  /// The wide looks from the front, and leaves out what is against that wall. It sees the back wall best, so that is
  /// kept for furniture.
  [[nodiscard]] float costOfSide(Side side) const {
    const std::string& role = search_.thing.element.role;
    if (side == Side::Front) return 2.5F;
    if (role == "door") return side == Side::Right ? 0 : (side == Side::Left ? 0.4F : 0.8F);
    if (role == "window") return side == (search_.wish.mindsTheCamera ? Side::Left : Side::Back) ? 0 : 0.4F;
    return side == Side::Back ? 0 : 0.45F;
  }

  void onWalls() {
    for (const Bond& bond : bonds_) {
      if (bond.tie == (bond.isOwn ? Tie::Above : Tie::Under)) {
        Wish wish = by(bond, Relation::Above);
        wish.slackM = bond.other->extent().size().x / 2;
        add(wish, 0);
      } else if (bond.isOwn) {
        for (const Side side : {Side::Left, Side::Right}) add(by(bond, Relation::Beside, {side}), 0.2F);
      }
    }
    alongWalls(0.3F);
  }

  void round(const Bond& bond) {
    const Placed& thing = search_.thing;
    if (bond.other->element.on == "wall") {
      add(by(bond, Relation::Under), 0);
    } else if ((bond.isOwn && bond.tie == Tie::Under) || thing.isRug() || bond.other->isRug() ||
               bond.other->element.on == "ceiling") {
      add(by(bond, Relation::Under), 0.1F);
    }
    if (bond.other->element.on != "floor" && bond.other->element.role != "furniture") return;
    const bool isAChair = thing.element.role == "seat" && thing.extent().size().x < 0.75F;
    if ((isAChair || bond.tie == Tie::Around) && thing.element.role == "seat" && isSatAt(*bond.other)) {
      add(by(bond, Relation::Around), -1);
      for (const auto& [name, side] : kSides) add(by(bond, Relation::Around, {side}), -0.3F);
    }
    for (const auto& [name, side] : kSides) {
      const bool isAFlank = axisOf(side) == 2;
      Wish wish = by(bond, Relation::Beside, {side});
      if (wish.count > 1 && !isAFlank && bond.tie != Tie::Flanking)
        wish.along = (thing.extent().size().x + 0.2F) * (ratio(2 * wish.index + 1 - wish.count, 2));
      const bool isDrawnUp = thing.element.role == "seat" && isSatAt(*bond.other);
      const bool suits =
          isAFlank == (!isDrawnUp && bond.tie != Tie::Before && bond.tie != Tie::Behind && bond.tie != Tie::Facing);
      add(wish, suits && !isDrawnUp ? 0 : 0.6F);
      if (thing.element.role != "seat") continue;
      wish.yawDeg = yawFrom(side);
      add(wish, (suits ? 0 : 0.5F) + (isDrawnUp || bond.tie == Tie::Facing || bond.tie == Tie::Around ? 0.1F : 0.7F));
    }
  }

  void acrossTheFloor(float cost) {
    constexpr int kMostSteps = 20;
    const Room& room = search_.layout.room();
    const Vec3 size = search_.thing.extent().size();
    const bool hasAFront = search_.thing.recipe->place.facing != kit::Facing::Any || std::abs(size.x - size.z) > 0.2F;
    const glm::ivec3 steps = glm::clamp(glm::ivec3(room.sizeM / 0.5F), 1, kMostSteps / 2) * 2;
    for (int cell = 0; cell < (steps.x + 1) * (steps.z + 1); ++cell) {
      const Vec3 share(ratio(cell % (steps.x + 1), steps.x) - 0.5F, 0, ratio(cell / (steps.x + 1), steps.z) - 0.5F);
      const Vec3 point = share * room.sizeM;
      for (const float yawDeg : {0.0F, 90.0F, -90.0F, 180.0F}) {
        const bool facesOut = glm::dot(heading(yawDeg), share) > 0.2F && search_.thing.element.role == "seat";
        offers_.push_back({{point, yawDeg},
                           cost + glm::length(share) + 0.5F * share.z + std::abs(yawDeg) / 400 + (facesOut ? 1.0F : 0),
                           nullptr});
        if (!hasAFront) break;
      }
    }
  }

  void onTheFloor() {
    const Placed& thing = search_.thing;
    for (const Bond& bond : bonds_) round(bond);
    const bool likesAWall = thing.recipe->place.against || thing.recipe->place.isLine;
    const bool keepsToTheEdge = likesAWall || (!thing.isRug() && thing.element.role != "furniture");
    alongWalls(keepsToTheEdge ? 0.2F : 1.2F);
    acrossTheFloor(keepsToTheEdge ? 1.8F : 0.6F);
    if (likesAWall) return;
    Wish wish = search_.wish;
    wish.at.reset();
    wish.walls.clear();
    wish.corners = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    if (thing.element.role == "seat") wish.facing = kit::Facing::Centre;
    wish.slackM = 0.2F;
    add(wish, keepsToTheEdge ? 0.1F : 1.1F);
  }

  const Search& search_;
  const std::vector<Bond>& bonds_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<Offer> offersFor(const Search& search, const std::vector<Bond>& bonds) {
  return Offers(search, bonds).gather();
}

}  // namespace backlot::set
