#include "words/things.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "words/attributes.h"
#include "words/search.h"

namespace backlot::words {

bool isToBeMade(const Mention& mention, const Mentions& mentions) {
  return mention.meaning && mention.count > 0 && !mention.isTheirs && !mention.isAnElement &&
         !mentions.hasRole(mention, {"shell"});
}

Json whereOf(const Mention& mention, const Mentions& mentions) {
  Json where = Json::array();
  for (set::Condition condition : mention.conditions) {
    // What was said of a group holds for those split from it.
    for (const Mention& other : mentions.all()) {
      const bool isOfIt = contains(condition.others, mentions[other.group].id) && other.group != mention.group;
      if (isOfIt && !contains(condition.others, other.id)) condition.others.push_back(other.id);
    }
    std::erase_if(condition.others, [&](const std::string& id) {
      return !mentions.withId(id).isAnElement && !isToBeMade(mentions.withId(id), mentions);
    });
    if (!condition.others.empty() || isOfTheRoom(condition.tie)) where.push_back(toJson(condition));
  }
  return where;
}

Json askFor(const Mention& mention, const Mentions& mentions) {
  const kit::Recipe& recipe = mentions.recipeOf(mention);
  Json ask{{"id", mention.id}, {"words", mention.phrase.text}, {"piece", recipe.ref}, {"count", mention.count}};
  ask.update(attributesOf(mention, mentions));
  // "Three steps" are one flight of three.
  if (const kit::Param* param = recipe.param(mention.phrase.words.back().word);
      param != nullptr && mention.phrase.count) {
    ask["params"][param->name] = std::clamp(static_cast<float>(mention.count), param->least, param->most);
    ask["count"] = 1;
  }
  if (mentions.mountOf(mention) != recipe.place.on) ask["on"] = nameIn(kit::kMounts, mentions.mountOf(mention));
  if (Json where = whereOf(mention, mentions); !where.empty()) ask["where"] = std::move(where);
  return ask;
}

Warnings warningsOf(const Mentions& mentions) {
  Warnings warnings;
  for (const Mention& mention : mentions.all()) {
    const std::string& text = mention.phrase.text;
    if (mention.count == 0 || mention.isTheirs || mention.isAnElement ||
        std::ranges::count(warnings, text, &Warning::subject) > 0)
      continue;
    if (!mention.meaning) {
      warnings.push_back({"set.piece_not_made", text,
                          fmt::format("no \"{}\": no piece in the project's kits or the library is one{}", text,
                                      hintFor(mention.phrase.words, mentions.vocabulary()))});
    } else if (mention.meaning->isStandIn) {
      warnings.push_back({"set.piece_stands_in", text,
                          fmt::format("no piece is a \"{}\"; the {} stands in", text, mention.meaning->entry->name)});
    }
  }
  return warnings;
}

}  // namespace backlot::words
