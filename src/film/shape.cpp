#include "film/shape.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "film/acts.h"

namespace backlot::film {
namespace {

struct Range {
  float least;
  float most;
  float own = 0;  ///< Under a motion that has no base.
};
constexpr Range kLength{1e-3F, 5000};
constexpr Range kLengthOrNone{0, 5000};

/// The fields of a shape that can be motions.
constexpr std::array<Named<Range>, 9> kMeasures{{{"size", kLength},
                                                 {"radius", kLength},
                                                 {"topRadius", kLengthOrNone},
                                                 {"height", kLength},
                                                 {"depth", kLength},
                                                 {"thickness", kLength},
                                                 {"tube", kLength},
                                                 {"bevel", kLengthOrNone},
                                                 {"arcDeg", {1, 360, 360}}}};

/// A formula is the recipe's unless it names the time or the copy. A part that has names of its own keeps them.
bool isAMotion(const Field& measure, const Field& node) {
  static const std::regex kFilmsNames(R"(\b(t|beat|i|n)\b)");
  static constexpr std::array kOwnNames{"row", "grid", "ring", "scatter", "let"};
  if (measure.isList())
    return std::ranges::any_of(measure.items(), [&](const Field& one) { return isAMotion(one, node); });
  if (!measure.isText()) return measure.isObject();
  return std::ranges::none_of(kOwnNames, [&](const char* key) { return static_cast<bool>(node[key]); }) &&
         std::regex_search(measure.text(), kFilmsNames);
}

/// A few numbers, with no formula among them.
bool isPlain(const Json& measure) {
  return measure.is_number() || (measure.is_array() && (measure.size() == 2 || measure.size() == 3) &&
                                 std::all_of(measure.begin(), measure.end(), std::mem_fn(&Json::is_number)));
}

struct Measure {
  std::string key;
  Sort sort;
  Range range;
  Motion motion;

  [[nodiscard]] Json within(Vec3 value) const { return written(glm::clamp(value, range.least, range.most), sort); }
};

/// The recipe of a piece of one part, whose fields are the node's own.
class Mould {
 public:
  Mould(const Field& node, AssetSource assets) : where_(node.where()), assets_(std::move(assets)) {
    for (const auto& [key, value] : node.members()) {
      if (fmt::format(" {} material ", kNodeKeys).find(" " + key + " ") == std::string::npos) part_[key] = value.json();
    }
    for (const auto& [key, value] : node["material"].members()) {
      if (!isAMovingInput(key, value)) material_[key] = value.json();
    }
  }

  [[nodiscard]] bool usesThePalette() const { return material_.dump().find("\"@") != std::string::npos; }

  /// With these measures in place of the node's. Copies and the instants of a frame often ask for the same.
  std::shared_ptr<const kit::Piece> cast(const Json& measures) {
    constexpr size_t kMostKept = 256;
    const std::string key = measures.dump();
    if (const auto kept = pieces_.find(key); kept != pieces_.end()) return kept->second;
    if (pieces_.size() == kMostKept) pieces_.clear();
    Json part = part_;
    part.update(measures);
    const std::string ref = "kit.film.shape";
    kit::RecipeBook book;
    book.put(
        ref,
        {{{"id", "shape"}, {"name", "shape"}, {"materials", {{"skin", material_}}}, {"parts", Json::array({part})}},
         where_});
    const auto piece = std::make_shared<kit::Piece>(kit::buildPiece({ref}, book, assets_));
    return pieces_[key] = piece;
  }

 private:
  std::string where_;
  AssetSource assets_;
  Json part_{{"material", "skin"}};
  Json material_ = Json::object();
  std::map<std::string, std::shared_ptr<const kit::Piece>> pieces_;
};

Act reshaping(std::shared_ptr<Mould> mould, std::vector<Measure> measures) {
  return [mould = std::move(mould), measures = std::move(measures)](Take& take, const Body& body, const Now& now) {
    const std::span<scene::Node> nodes = body.nodesIn(take.scene);
    if (!nodes.front().mesh) return;  // It is not there.
    Json values = Json::object();
    for (const Measure& one : measures) values[one.key] = one.within(one.motion.at(now, Vec3(one.range.own)));
    const std::shared_ptr<const kit::Piece> piece = mould->cast(values);
    for (size_t limb = 0; limb < nodes.size(); ++limb) nodes[limb].mesh = piece->limbs[limb].mesh;
  };
}

}  // namespace

Role shapeRole(const Field& node, Workshop& workshop, const Reader& reader) {
  Role role;
  std::vector<Measure> moving;
  Json atRest = Json::object();
  for (const auto& [key, range] : kMeasures) {
    const Field field = node[key];
    const bool moves = isAMotion(field, node);
    if (!moves && !(field && isPlain(field.json()))) continue;
    const Sort sort = sortOf(field);
    role.channels.push_back({std::string(key), sort, Vec3(range.own)});
    if (!moves) continue;
    const Measure& one = moving.emplace_back(Measure{std::string(key), sort, range, motionIn(node, key, sort, reader)});
    atRest[one.key] = one.within(Vec3(range.own));
  }
  const auto mould = std::make_shared<Mould>(node, workshop.stock.sources.assets());
  role.piece = mould->cast(atRest);
  kit::Palette palette = workshop.palette();
  if (mould->usesThePalette())
    palette.merge(kit::picked(workshop.stock.sources.catalog().kit({"common", ""}).palette, Dice()));
  kit::addUnlitPiece(role.parts, {.role = "shape"}, *role.piece, palette);
  addMaterial(role, node["material"], reader);
  role.moves = !moving.empty();
  if (role.moves) role.acts[kPose].push_back(reshaping(mould, std::move(moving)));
  return role;
}

}  // namespace backlot::film
