// The layer that is an HTML page, and what a film does to it.
#include <fmt/core.h>

#include <algorithm>

#include "artwork/page.h"
#include "artwork/text.h"
#include "film/drawn_roles.h"
#include "film/flat.h"
#include "film/typing.h"

namespace backlot::film {
namespace {

/// What is done to a page at each frame, as library/layers/page.js reads it.
class Cues {
 public:
  Cues(const Reader& reader, Stock& stock) : reader_(reader), stock_(stock) {}

  [[nodiscard]] int frameOf(double timeS) const {
    return static_cast<int>(std::lround(std::max(timeS, 0.0) * stock_.screen.fps));
  }
  [[nodiscard]] int frameCount() const { return frameOf(reader_.clock.lengthS()) + 1; }

  void addTyping(const Field& list) {
    double freeS = 0;
    for (const Field& one : list.oneOrMore()) {
      one.allowOnly("into text erase at seconds until");
      Names keys(one["erase"].wholeIn(0, 10'000, 0), "\b");
      std::ranges::copy(artwork::lettersOf(one["text"].text("")), std::back_inserter(keys));
      const std::vector<double> timesS = keystrokesOf(one, keys.size(), freeS, reader_[one["text"].text("")], stock_);
      for (size_t i = 0; i < keys.size(); ++i)
        add(freeS = timesS[i], {{"does", "type"}, {"of", one["into"].text()}, {"text", keys[i]}});
    }
  }

  void addClasses(const Field& list) {
    for (const Field& one : list.oneOrMore()) {
      one.allowOnly("of class at seconds until");
      const Span span = reader_.clock.span(one, {0, kLongestFilmS});
      for (const bool isOn : {true, false})
        add(isOn ? span.atS : span.untilS,
            {{"does", "class"}, {"of", one["of"].text()}, {"name", one["class"].text()}, {"on", isOn}});
    }
  }

  void addReveals(const Field& list) {
    constexpr int kMostRows = 200;
    for (const Field& one : list.oneOrMore()) {
      one.allowOnly("of shown at everyS times seconds");
      const int shown = one["shown"].wholeIn(0, kMostRows, 0);
      const double atS = reader_.clock.time(one["at"], 0);
      const double everyS = reader_.clock.length(one["everyS"], atS, 0.3);
      std::vector<double> timesS = one["times"].each([&](const Field& time) { return reader_.clock.time(time); });
      for (int row = 0; !one["times"] && row < kMostRows; ++row) timesS.push_back(atS + row * everyS);
      add(0, {{"does", "hide"}, {"of", one["of"].text()}, {"row", shown}});
      for (size_t i = 0; i < timesS.size(); ++i)
        add(timesS[i], {{"does", "reveal"},
                        {"of", one["of"].text()},
                        {"row", shown + i},
                        {"seconds", reader_.clock.length(one["seconds"], atS, 0.45)}});
    }
  }

  /// Each is a CSS variable.
  void addParams(const Field& params, std::vector<Channel>& channels) {
    for (const auto& [name, value] : params.members()) {
      const bool isAColor = holdsAColor(value);
      const Motion motion(value, isAColor ? Sort::Color : Sort::Number, reader_["params"][name]);
      channels.push_back({"params/" + name, isAColor ? Sort::Color : Sort::Number});
      std::string last;
      for (int frame = 0; frame < (motion.changes() ? frameCount() : 1); ++frame) {
        const Vec3 now = motion.at({frame / stock_.screen.fps});
        const std::string text = isAColor ? image::formatColor(glm::clamp(now, 0.0F, 1.0F)) : toJson(now.x).dump();
        if (std::exchange(last, text) != text)
          add(frame / stock_.screen.fps, {{"does", "set"}, {"name", name}, {"text", text}});
      }
    }
  }

  /// In order, and with the pointer's moves if it is given. A frame that is quicker than a click still gets one.
  [[nodiscard]] Json all(const Pointer* pointer) const {
    std::multimap<int, Json> cues = cues_;
    Json last;
    for (int frame = 0; pointer != nullptr && frame <= std::min(frameOf(pointer->endS()) + 2, frameCount()); ++frame) {
      const double timeS = frame / stock_.screen.fps;
      const Vec2 at = pointer->at(timeS);
      const bool isDown = pointer->isDown(timeS) || pointer->sinceClick(timeS) * stock_.screen.fps < 1;
      Json cue{{"does", "point"}, {"at", {toJson(at.x), toJson(at.y)}}, {"down", isDown}};
      if (std::exchange(last, cue) != cue) cues.emplace(frame, std::move(cue));
    }
    Json list = Json::array();
    for (auto& [frame, cue] : cues) list.emplace_back(std::move(cue))["frame"] = frame;
    return list;
  }

 private:
  void add(double timeS, Json cue) {
    if (timeS <= reader_.clock.lengthS()) cues_.emplace(frameOf(timeS), std::move(cue));
  }

  const Reader& reader_;
  Stock& stock_;
  std::multimap<int, Json> cues_;
};

}  // namespace

Role htmlRole(const Field& node, Workshop& workshop, const Reader& reader) {
  constexpr float kUsualPadPx = 64;
  Stock& stock = workshop.stock;
  Flat flat(node, workshop, reader, "html sizePx still typing classes reveal params", {kUsualPadPx});
  const Path& root = stock.sources.root;
  const artwork::PageSpec spec{root,
                               pathIn(root / "assets", node["html"]).lexically_relative(root),
                               readFile(stock.sources.library / "layers" / "page.js"),
                               readSizePx(node["sizePx"], stock.screen.sizePx),
                               flat.canvas,
                               stock.screen.fps};
  Cues cues(reader, stock);
  std::vector<Channel> channels;
  cues.addParams(node["params"], channels);
  cues.addClasses(node["classes"]);
  cues.addReveals(node["reveal"]);
  cues.addTyping(node["typing"]);
  const auto pageWith = [&](const Pointer* pointer, int frames) {
    return std::make_shared<artwork::Page>(stock.browser(), stock.sources.cache, spec, cues.all(pointer), frames);
  };
  // A click can move things, so each place is measured on the page as the moves before it have left it.
  const Pointer pointer(node["pointer"], reader.clock, spec.sizePx, stock, [&](const Pointer& soFar, double timeS) {
    return pageWith(soFar.hasPressed() ? &soFar : nullptr, cues.frameCount())->partsAt(cues.frameOf(timeS));
  });
  const bool isStill = node["still"].flag();
  const std::shared_ptr<artwork::Page> page =
      pageWith(node["pointer"] && !isStill ? &pointer : nullptr, isStill ? 1 : cues.frameCount());
  for (const std::string& complaint : page->complaints())
    stock.warn({"layer.page", spec.file, fmt::format("{} {}", spec.file.string(), complaint)});
  const auto frameOf = [fps = spec.fps](double timeS) { return static_cast<int>(std::lround(timeS * fps)); };
  flat.add("page", [=, area = spec.area()](const Take& take, const Body& /*body*/, const Now& now) {
    return Flat::Look{{page->sheetAt(frameOf(take.held(now).timeS))}, area};
  });
  flat.add(pointer);
  Role role = std::move(flat).finish(spec.sizePx, [=](double timeS) { return page->partsAt(frameOf(timeS)); });
  std::ranges::copy(channels, std::back_inserter(role.channels));
  return role;
}

}  // namespace backlot::film
