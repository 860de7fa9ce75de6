// A scene's light and air through its time.
#pragma once

#include "film/operators.h"
#include "film/stock.h"

namespace backlot::film {

class Environment {
 public:
  /// From a scene's `lighting`. It borrows `set`, which may be null.
  Environment(const Field& field, const set::Set* set, const Sources& sources, const Reader& reader);

  [[nodiscard]] set::Preset at(const Now& now) const;
  /// What a motion can drive, as `key/intensity`, with the values that it starts from.
  [[nodiscard]] std::vector<Channel> channels() const;

 private:
  const set::Set* set_;
  set::Preset first_;
  std::vector<std::pair<Pace, set::Preset>> changes_;
  Motion hour_;
  Motion lamps_;
  std::vector<std::pair<size_t, Motion>> motions_;  ///< By dial.
};

}  // namespace backlot::film
