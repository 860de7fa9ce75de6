// What may not be true of a thing where it stands.
#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "set/layout.h"

namespace backlot::set {

struct Objection {
  std::string_view code;
  std::string_view what;  ///< "goes through"
  const Placed* other = nullptr;

  /// "goes through table_1"
  [[nodiscard]] std::string text() const;
};

/// What makes a set wrong: a thing outside the room, through another, in a door's swing or before a window.
std::optional<Objection> faultOf(const Placed& thing, const Layout& layout);

/// What only makes it worse: a thing close up against a stranger, in its clearance, or before a picture.
std::optional<Objection> crowdingOf(const Placed& thing, const Layout& layout);

/// Every fault of a finished layout, with whatever floats or cannot be walked to. Subjects are elements' ids.
Warnings faultsOf(const Layout& layout);

}  // namespace backlot::set
