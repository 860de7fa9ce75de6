#include "kit/catalog.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::kit {
namespace {

Kit readKit(const Field& document) {
  document.requireVersion();
  document.allowOnly("$schema version id name shelf description palette pieces looks weathers");
  const std::string id = document["id"].text();
  if (id != "kit." + slugOf(lastPart(id))) document["id"].fail(R"(must be "kit." and a name, such as "kit.my_props")");
  return {document, id, document["name"].text(), document["shelf"].text("interior"), readPaletteRules(document["palette"]), {}};
}

}  // namespace

Catalog::Catalog(const std::vector<Field>& documents) {
  Names order;
  for (const Field& document : documents) {
    Kit kit = readKit(document);
    std::erase(order, kit.id);
    order.push_back(kit.id);
    kits_.insert_or_assign(order.back(), std::move(kit));
  }
  for (const std::string& id : order) {
    Kit& kit = kits_.at(id);
    for (const Field& piece : kit.source["pieces"].items()) {
      const std::string ref = id + "." + piece["id"].slug();
      if (recipes_.has(ref)) piece["id"].fail("is the id of an earlier piece in this kit");
      recipes_.put(ref, piece);
      Entry entry{ref, piece["name"].text(), piece["role"].text("furniture"), piece["tags"].texts(), piece["description"].text("")};
      if (entry.role != "part") kit.pieces.push_back(std::move(entry));
    }
    for (const Field& look : kit.source["looks"].items()) {
      looks_[look["id"].slug()] = readLook(look, look["look"] ? this->look(look["look"]) : Look());
    }
    for (const Field& field : kit.source["weathers"].items()) {
      std::erase_if(weathers_, [&](const Weather& old) { return old.id == field["id"].text(); });
      weathers_.push_back(readWeather(field));
    }
  }
}

const Kit& Catalog::kit(const Field& id) const {
  const auto found = kits_.find("kit." + lastPart(id.text()));
  if (found == kits_.end()) id.failUnknown("kit", "kit." + lastPart(id.text()), keysOf(kits_));
  return found->second;
}

std::vector<const Entry*> Catalog::entries() const {
  std::vector<const Entry*> all;
  for (const auto& [id, kit] : kits_) {
    for (const Entry& entry : kit.pieces) all.push_back(&entry);
  }
  return all;
}

const Look& Catalog::look(const Field& id) const {
  const auto found = looks_.find(id.text());
  if (found == looks_.end()) id.failUnknown("look", id.text(), keysOf(looks_));
  return found->second;
}

std::string Catalog::resolve(const Field& piece) const {
  std::string wanted = piece.text();
  if (recipes_.has(wanted)) return wanted;
  Names matches;
  for (const auto& [id, kit] : kits_) {
    if (std::string ref = fmt::format("{}.{}", id, wanted); recipes_.has(ref)) matches.push_back(std::move(ref));
  }
  if (matches.size() > 1) piece.fail(fmt::format("\"{}\" could be any of {}; say which", wanted, joined(matches)));
  if (matches.size() == 1) return matches.front();
  Names known = recipes_.refs();
  if (!wanted.starts_with("kit.")) std::ranges::transform(known, known.begin(), lastPart);
  piece.failUnknown("piece", wanted, known);
}

void Catalog::completePalette(Palette& palette, const std::string& ref, Dice dice) const {
  for (const Recipe* recipe : recipes_.family(ref)) {
    const auto need = [&](const ColorRef& color) {
      if (color.slot.empty() || palette.contains(color.slot)) return;
      Names known;
      for (const std::string& id : {recipe->ref.substr(0, recipe->ref.rfind('.')), std::string("kit.common")}) {
        if (!kits_.contains(id)) continue;
        const PaletteRules& rules = kits_.at(id).palette;
        if (rules.contains(color.slot)) {
          palette[color.slot] = dice[color.slot].pick(rules.at(color.slot));
          return;
        }
        std::ranges::copy(keysOf(rules), std::back_inserter(known));
      }
      color.source.failUnknown("palette slot", color.slot, known);
    };
    for (const auto& [name, material] : recipe->materials) {
      need(material.color);
      if (material.accent) need(*material.accent);
    }
    for (const SocketRecipe& socket : recipe->sockets) need(socket.color);
  }
}

}  // namespace backlot::kit
