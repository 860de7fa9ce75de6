#include "reel/layer_gates.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"

namespace backlot::reel {
namespace {

std::string layerOf(const std::string& leaf) { return leaf.substr(0, leaf.find('#')); }

/// Empty when all four are clear.
std::string sideThatIsMarked(const image::Print& print) {
  constexpr uint32_t kFaintest = 2;  // Of 255.
  const auto isMarked = [&](int x, int y) { return print.at(x, y) >> 24U > kFaintest; };
  for (int x = 0; x < print.width; ++x) {
    if (isMarked(x, 0) || isMarked(x, print.height - 1)) return isMarked(x, 0) ? "top" : "bottom";
  }
  for (int y = 0; y < print.height; ++y) {
    if (isMarked(0, y) || isMarked(print.width - 1, y)) return isMarked(0, y) ? "left" : "right";
  }
  return "";
}

}  // namespace

void LayerGates::note(const scene::Scene& scene, int frame) {
  for (const scene::Node& node : scene.nodes) {
    if (!node.layer || !node.layer->sheet) continue;
    std::vector<Showing>& showings = layers_[node.name];
    if (showings.empty() || showings.back().sheet->key != node.layer->sheet->key)
      showings.push_back({frame, node.layer->sheet});
  }
}

std::vector<LayerGates::Showing> LayerGates::someOf(const std::vector<Showing>& all) {
  constexpr size_t kMost = 7;
  const size_t count = std::min(all.size(), kMost);
  std::vector<Showing> some(count);
  for (size_t i = 0; i < count; ++i) some[i] = all[i * (all.size() - 1) / std::max<size_t>(count - 1, 1)];
  return some;
}

std::string LayerGates::requirePadding() const {
  std::set<std::string> padded;
  std::set<uint64_t> seen;
  for (const auto& [name, showings] : layers_) {
    for (const auto& [frame, sheet] : someOf(showings)) {
      if (sheet->isPadded) padded.insert(layerOf(name));
      const std::string side = sheet->isPadded && seen.insert(sheet->key).second ? sideThatIsMarked(sheet->draw()) : "";
      if (!side.empty())
        throw Error(
            "layer.padding",
            fmt::format(R"(frame {}: the layer "{}" is cut off at its {} edge; give it more "padPx", or 0 if it )"
                        "is meant to run off",
                        frame, layerOf(name), side));
    }
  }
  return fmt::format("nothing is cut off in {}", counted(padded.size(), "padded layer"));
}

std::string LayerGates::requireFewCaptures() const {
  constexpr size_t kMostForNothing = 3;
  Names counts;
  for (const auto& [name, showings] : layers_) {
    if (!showings.front().sheet->isCaptured) continue;
    std::set<uint64_t> keys;
    for (const Showing& showing : showings) keys.insert(showing.sheet->key);
    counts.push_back(
        fmt::format("{} {}", layerOf(name), keys.size() == 1 ? "once" : fmt::format("{} times", keys.size())));
    if (keys.size() <= kMostForNothing) continue;
    // Neighbours too, or what blinks could be caught in one state each time.
    std::vector<Showing> some = someOf(showings);
    some.insert(some.begin() + 1, showings.begin() + 1, showings.begin() + kMostForNothing);
    const image::Print first = some.front().sheet->draw();
    if (std::ranges::all_of(some, [&](const Showing& one) { return one.sheet->draw().pixels == first.pixels; }))
      throw Error("layer.captures",
                  fmt::format(R"(the layer "{}" is captured {} times and looks the same each time; stop what keeps )"
                              R"(changing in its page, or say "still": true)",
                              layerOf(name), keys.size()));
  }
  return counts.empty() ? "no layer needs a browser" : "pages are captured only as they change: " + joined(counts);
}

}  // namespace backlot::reel
