#include "set/slots.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::set {
namespace {

using scene::Socket;

class Filler {
 public:
  Filler(std::vector<const kit::Entry*> fillers, PieceStore& store, Warnings& warnings)
      : fillers_(std::move(fillers)), store_(store), warnings_(warnings) {}

  void fill(std::vector<Thing>& things) {
    for (Thing& thing : things) {
      fill(thing.with);
      Names taken;
      for (const std::string& ref : thing.pieces) {
        for (const kit::Entry* filler : fillers_) {
          if (!contains(taken, filler->ref) && fits(*filler, ref, thing)) taken.push_back(filler->ref);
        }
      }
      if (taken.empty()) continue;
      thing.pieces = std::move(taken);
      thing.params.clear();
      thing.poseDeg.clear();
      thing.material = {};
    }
  }

 private:
  /// Why it cannot stand for the slot's own piece. Empty when it can.
  static std::string misfit(const kit::Piece& filler, const kit::Piece& own) {
    constexpr float kMostRatio = 1.5F;
    const Vec3 ours = filler.bounds.size();
    const Vec3 theirs = own.bounds.size();
    if (largest(glm::max(ours + 0.1F, theirs + 0.1F) / glm::min(ours + 0.1F, theirs + 0.1F)) > kMostRatio) {
      return fmt::format("it is {:.2f} × {:.2f} × {:.2f} m, and the slot {:.2f} × {:.2f} × {:.2f}", ours.x, ours.y,
                         ours.z, theirs.x, theirs.y, theirs.z);
    }
    for (const Socket& wanted : own.sockets) {
      const auto serves = [&](const Socket& one) {
        return one.kind == wanted.kind && one.isLight() == wanted.isLight();
      };
      const bool matters =
          wanted.isLight() || wanted.kind == scene::SocketKind::Sleep || &wanted == &own.sockets.front();
      if (matters && wanted.kind != scene::SocketKind::Grip && wanted.kind != scene::SocketKind::Use &&
          std::ranges::none_of(filler.sockets, serves))
        return fmt::format("it has no {} socket",
                           wanted.isLight() ? "light" : nameIn(scene::kSocketKinds, wanted.kind));
    }
    return "";
  }

  bool fits(const kit::Entry& filler, const std::string& ref, const Thing& thing) {
    const kit::Recipe& own = store_.recipes().at(ref);
    const auto names = [&](const std::string& word) {
      return word == ref || own.answersTo(word) || own.name.ends_with(" " + word);
    };
    if (filler.ref == ref || std::ranges::none_of(filler.fills, names)) return false;
    // A size that follows the room's is not known yet, so the piece's usual one stands for it.
    NamedFormulas known = thing.params;
    std::erase_if(known,
                  [&](const auto& param) { return !param.second.isConstant() || own.param(param.first) == nullptr; });
    const kit::Piece& slot = store_.piece({ref, paramsFor(own, known, Scope(Dice()), thing.source)});
    const kit::Mount mount = store_.recipes().at(filler.ref).place.on;
    const std::string why = mount != own.place.on ? "it goes on the " + nameIn(kit::kMounts, mount)
                                                  : misfit(store_.piece({filler.ref}), slot);
    const std::string message = fmt::format("{} does not stand in for the {}: {}", filler.ref, own.name, why);
    if (!why.empty() && std::ranges::count(warnings_, message, &Warning::message) == 0)
      warnings_.push_back({"set.slot_not_filled", filler.name, message});
    return why.empty();
  }

  std::vector<const kit::Entry*> fillers_;
  PieceStore& store_;
  Warnings& warnings_;
};

}  // namespace

Brief withSlotsFilled(Brief brief, const kit::Catalog& catalog, PieceStore& store) {
  std::vector<const kit::Entry*> fillers = catalog.entries();
  std::erase_if(fillers, [](const kit::Entry* entry) { return entry->fills.empty(); });
  if (!fillers.empty()) Filler(std::move(fillers), store, brief.warnings).fill(brief.things);
  return brief;
}

}  // namespace backlot::set
