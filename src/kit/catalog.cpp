#include "kit/catalog.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::kit {
namespace {

Kit readKit(const Field& document) {
  document.requireVersion();
  document.allowOnly("$schema version id name shelf description palette pieces looks weathers views");
  const std::string id = document["id"].text();
  if (id != "kit." + slugOf(lastPart(id))) document["id"].fail(R"(must be "kit." and a name, such as "kit.my_props")");
  return {
      document, id, document["name"].text(), document["shelf"].text("interior"), readPaletteRules(document["palette"]),
      {}};
}

}  // namespace

bool Entry::isForIndoors() const {
  return !contains(Names{"exterior", "nature", "underwater", "urban", "space"}, shelf);
}

Catalog::Catalog(const std::vector<Field>& documents, const std::vector<Field>& themes, const Path& library)
    : library_((library / "").string()) {
  for (const Field& document : themes) themes_.insert_or_assign(document["id"].slug(), skimTheme(document));
  for (const Field& document : documents) {
    Kit kit = readKit(document);
    std::erase(order_, kit.id);
    order_.push_back(kit.id);
    kits_.insert_or_assign(order_.back(), std::move(kit));
  }
  for (const std::string& id : order_) {
    Kit& kit = kits_.at(id);
    for (const Field& piece : kit.source["pieces"].items()) {
      const std::string ref = id + "." + piece["id"].slug();
      if (recipes_.has(ref)) piece["id"].fail("is the id of an earlier piece in this kit");
      recipes_.put(ref, piece);
      Entry entry{ref,
                  piece["name"].text(),
                  piece["role"].text("furniture"),
                  piece["tags"].texts(),
                  piece["description"].text(""),
                  kit.shelf,
                  static_cast<bool>(piece["origin"]),
                  piece["fills"].texts()};
      if (entry.role != "part") kit.pieces.push_back(std::move(entry));
    }
    for (const Field& look : kit.source["looks"].items()) {
      looks_[look["id"].slug()] = readLook(look, look["look"] ? this->look(look["look"]) : Look());
    }
    for (const Field& field : kit.source["weathers"].items()) {
      std::erase_if(weathers_, [&](const Weather& old) { return old.id == field["id"].text(); });
      weathers_.push_back(readWeather(field));
    }
    for (const Field& field : kit.source["views"].items())
      views_.insert_or_assign(field["id"].slug(), readView(field, id));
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

const Entry& Catalog::entry(const std::string& ref) const {
  const std::vector<Entry>& pieces = kits_.at(ref.substr(0, ref.rfind('.'))).pieces;
  const auto found = std::ranges::find(pieces, ref, &Entry::ref);
  if (found == pieces.end()) recipes_.at(ref).source.fail("is only a part for other recipes to use");
  return *found;
}

const Look& Catalog::look(const Field& id) const {
  const auto found = looks_.find(id.text());
  if (found == looks_.end()) id.failUnknown("look", id.text(), keysOf(looks_));
  return found->second;
}

const Weather& Catalog::weather(const Field& id) const {
  Names known;
  for (const Weather& one : weathers_) {
    if (one.id == id.text()) return one;
    known.push_back(one.id);
  }
  id.failUnknown("weather", id.text(), known);
}

const Theme& Catalog::theme(const Field& id) const {
  const auto found = themes_.find(id.text());
  if (found == themes_.end()) id.failUnknown("theme", id.text(), keysOf(themes_));
  return found->second;
}

Names Catalog::matches(const std::string& piece) const {
  if (recipes_.has(piece)) return {piece};
  Names refs;
  for (const std::string& id : order_) {
    if (std::string ref = fmt::format("{}.{}", id, piece); recipes_.has(ref)) refs.push_back(std::move(ref));
  }
  return refs;
}

std::optional<std::string> Catalog::find(const std::string& piece) const {
  const Names refs = matches(piece);
  return refs.empty() ? std::nullopt : std::optional(refs.front());
}

Names Catalog::writtenMatches(const Field& piece) const {
  const auto isShipped = [&](const Field& field) { return field.where().starts_with(library_); };
  Names refs = matches(piece.text());
  const auto isAShippedPiece = [&](const std::string& ref) {
    return isShipped(kits_.at(ref.substr(0, ref.rfind('.'))).source);
  };
  if (refs.size() > 1 && !isShipped(piece) && !std::ranges::all_of(refs, isAShippedPiece))
    std::erase_if(refs, isAShippedPiece);
  return refs;
}

std::optional<std::string> Catalog::findWritten(const Field& piece) const {
  const Names refs = writtenMatches(piece);
  return refs.empty() ? std::nullopt : std::optional(refs.front());
}

std::string Catalog::resolve(const Field& piece) const {
  const std::string wanted = piece.text();
  const Names refs = writtenMatches(piece);
  if (refs.empty()) piece.fail(fmt::format("no piece \"{}\"{}", wanted, suggestionFor(wanted)));
  if (refs.size() > 1) piece.fail(fmt::format("\"{}\" could be any of {}; say which", wanted, joined(refs)));
  return refs.front();
}

std::string Catalog::suggestionFor(const std::string& piece) const {
  Names known = recipes_.refs();
  if (!piece.starts_with("kit.")) std::ranges::transform(known, known.begin(), lastPart);
  return suggestion(piece, known);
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
      for (const auto& [input, color] : material.colors) need(color);
      if (material.accent) need(*material.accent);
    }
    for (const SocketRecipe& socket : recipe->sockets) need(socket.color);
  }
}

}  // namespace backlot::kit
