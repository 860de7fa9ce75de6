#include "set/set.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace backlot::set {

Lens readLens(const Field& shot) {
  Lens lens{shot["fStop"].numberIn(0.1F, 128, 0)};
  if (shot["focusM"]) lens.focusM = shot["focusM"].numberIn(0.01F, 1e4F);
  return lens;
}

const Element* Set::element(std::string_view wanted) const {
  const auto found = std::ranges::find(elements, wanted, &Element::id);
  return found == elements.end() ? nullptr : &*found;
}

const Preset& Set::preset(const std::string& wanted) const {
  Names known;
  for (const Preset& one : presets) {
    if (one.lighting.id == (wanted.empty() ? lighting : wanted)) return one;
    known.push_back(one.lighting.id);
  }
  throw Error("set.no_lighting",
              fmt::format("the set {} has no lighting \"{}\"{}", id, wanted, suggestion(wanted, known)));
}

const Shot& Set::shot(const std::string& wanted) const {
  Names known;
  for (const Shot& one : shots) {
    if (wanted.empty() || one.id == wanted) return one;
    known.push_back(one.id);
  }
  throw Error("set.no_shot", fmt::format("the set {} has no shot \"{}\"{}", id, wanted, suggestion(wanted, known)));
}

}  // namespace backlot::set
