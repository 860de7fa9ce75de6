#include "words/attributes.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "image/color.h"

namespace backlot::words {
namespace {

constexpr std::array kSizeParams{"w", "h", "d"};

/// Those that are not in the piece's own name, nor about a part of it, as "glass" is in "glass-top table".
std::vector<Token> modifiersOf(const Mention& mention, const kit::Recipe& recipe, const Lexicon& lexicon) {
  const std::vector<Token>& words = mention.phrase.words;
  const std::vector<Token> name = tokenize(recipe.name);
  std::vector<Token> modifiers;
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    const std::string& next = words[i + 1].base;
    const bool isOfAPart = i + 2 < words.size() &&
                           (lexicon.parts.has(next) || next == "top" ||
                            (words[i].joinsNext && next.ends_with("ed") && next != "colored" && next != "coloured"));
    if (!isOfAPart && std::ranges::count(name, words[i].base, &Token::base) == 0) modifiers.push_back(words[i]);
  }
  return modifiers;
}

Vec3 statedSizeOf(const Mention& mention, const Lexicon& lexicon) {
  Vec3 sizeM = mention.phrase.sizeM;
  for (const Token& word : mention.phrase.words) {
    const std::string lead =
        word.number ? std::array{"", "", "two", "three", "four"}[std::min(static_cast<int>(*word.number), 4)]
                    : word.base;
    const float* widthM =
        lexicon.widthsM.find(&word == &mention.phrase.words.back() ? lead : lead + " " + mention.phrase.head());
    if (widthM != nullptr && sizeM.x == 0) sizeM.x = *widthM;
  }
  return sizeM;
}

/// A table is wide enough for the seats that are drawn up to it.
float widthForSeats(const Mention& table, const kit::Recipe& recipe, const Mentions& mentions) {
  constexpr float kElbowRoomM = 0.14F;
  float alongM = 0;
  for (const Mention& seat : mentions.all()) {
    const auto isAtIt = [&](const set::Condition& one) {
      return (one.tie == set::Tie::Around || one.tie == set::Tie::Flanking) && contains(one.others, table.id);
    };
    if (mentions.hasRole(seat, {"seat"}) && std::ranges::any_of(seat.conditions, isAtIt))
      alongM += static_cast<float>(seat.count) * (std::min(mentions.sizeOf(seat).x, 0.8F) + kElbowRoomM);
  }
  alongM /= static_cast<float>(std::max(table.count, 1));
  const kit::Param* width = recipe.param("w");
  const float neededM = recipe.place.facing == kit::Facing::Any ? alongM / kPi : alongM / 2;
  return width != nullptr && recipe.role == "furniture" && neededM > width->fallback ? neededM : 0;
}

/// By its params where it has them. Otherwise the whole is scaled, and furniture only a little, since people use it.
void resize(Json& ask, const kit::Recipe& recipe, Vec3 usualM, Vec3 statedM, Vec3 stretch) {
  if (statedM.z > statedM.x && statedM.x > 0 && usualM.x > usualM.z) std::swap(statedM.x, statedM.z);
  const bool hasParams = recipe.param("w") != nullptr || recipe.param("h") != nullptr;
  for (int axis = 0; axis < 3; ++axis) {
    const kit::Param* param = recipe.param(kSizeParams[axis]);
    if (param == nullptr && statedM[axis] > 0 && !ask.contains("scale") && !(hasParams && axis == 2))
      ask["scale"] = toJson(std::clamp(statedM[axis] / usualM[axis], 0.02F, 50.0F));
    if (param == nullptr || (statedM[axis] == 0 && stretch[axis] == 1)) continue;
    const float wantedM = statedM[axis] > 0 ? statedM[axis] : param->fallback * stretch[axis];
    ask["params"][param->name] = toJson(std::clamp(std::round(wantedM * 100) / 100, param->least, param->most));
  }
  if (ask.contains("params")) ask.erase("scale");
  if (hasParams || ask.contains("scale") || stretch == Vec3(1)) return;
  const float most = recipe.role == "seat" || recipe.role == "furniture" ? 1.15F : 1.6F;
  ask["scale"] =
      toJson(std::round(100 * std::clamp(std::cbrt(stretch.x * stretch.y * stretch.z), 1 / most, most)) / 100);
}

}  // namespace

Json materialOf(Tokens words, const Lexicon& lexicon) {
  Json material = Json::object();
  std::optional<kit::Color> color;
  for (size_t at = 0; at < words.size();) {
    const auto stuff = lexicon.stuffs.atStart(words.subspan(at));
    const auto named = lexicon.colors.atStart(words.subspan(at));
    if (lengthOf(stuff) > lengthOf(named)) {
      // "Walnut wood" is walnut.
      if (material.empty() || !(*stuff->value)["grain"]) material.update(stuff->value->json());
    } else if (named && !color) {
      const float* shade = at > 0 ? lexicon.shades.find(words[at - 1].base) : nullptr;
      const float by = shade != nullptr ? *shade : 1;
      color = by < 1 ? *named->value * by : glm::mix(*named->value, kit::Color(0.85F), 1 - 1 / by);
    }
    at += std::max<size_t>({lengthOf(stuff), lengthOf(named), 1});
  }
  if (color) material["baseColor"] = image::formatColor(*color);
  return material;
}

Vec3 stretchOf(Tokens words, const Lexicon& lexicon) {
  Vec3 stretch(1);
  for (size_t at = 0; at < words.size();) {
    const auto size = lexicon.sizes.atStart(words.subspan(at));
    const bool isPartOfAWord = size && (words[at + size->length - 1].joinsNext || (at > 0 && words[at - 1].joinsNext));
    if (size && !isPartOfAWord) stretch *= *size->value;
    at += std::max<size_t>(lengthOf(size), 1);
  }
  return stretch;
}

Json askLike(const set::Element& element, const kit::Recipe& recipe, Vec3 stretch) {
  Json ask{{"piece", element.piece.ref}, {"words", recipe.name}};
  for (const auto& [name, value] : element.piece.params) ask["params"][name] = toJson(value);
  Vec3 statedM(0);
  for (int axis = 0; axis < 3; ++axis) {
    const auto own = element.piece.params.find(kSizeParams[axis]);
    if (own != element.piece.params.end() && stretch[axis] != 1) statedM[axis] = own->second * stretch[axis];
  }
  Json resized = Json::object();
  resize(resized, recipe, Vec3(1), statedM, stretch);
  ask.merge_patch(resized);
  ask["scale"] = toJson(element.scale * resized.value("scale", 1.0F));
  if (!element.piece.label.empty()) ask["label"] = element.piece.label;
  if (element.material) ask["material"] = element.material.json();
  return ask;
}

Json attributesOf(const Mention& mention, const Mentions& mentions) {
  constexpr float kLikenessM = 0.32F;
  const Lexicon& lexicon = mentions.vocabulary().lexicon();
  const kit::Recipe& recipe = mentions.recipeOf(mention);
  const kit::Piece& piece = mentions.pieceOf(mention);
  const std::vector<Token> modifiers = modifiersOf(mention, recipe, lexicon);
  Json ask = Json::object();
  Vec3 sizeM = statedSizeOf(mention, lexicon);
  if (sizeM.x == 0) sizeM.x = widthForSeats(mention, recipe, mentions);
  resize(ask, recipe, piece.bounds.size(), sizeM, stretchOf(modifiers, lexicon));
  if (mention.meaning.value().isALikeness && !ask.contains("params"))
    ask["scale"] =
        toJson(std::clamp(ask.value("scale", 1.0F) * kLikenessM / largest(piece.bounds.size()), 0.01F, 1.0F));

  Json material = materialOf(modifiers, lexicon);
  const bool hasGlass = std::ranges::any_of(
      piece.materials, [](const kit::MaterialRecipe& one) { return one.finish.inputs.transmissionWeight > 0; });
  const bool isSoAlready = material.value("finish", "") == "glass" && hasGlass;
  if (!material.empty() && !isSoAlready && (recipe.role != "nature" || !material.contains("grain")))
    ask["material"] = std::move(material);
  return ask;
}

}  // namespace backlot::words
