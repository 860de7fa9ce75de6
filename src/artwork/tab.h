// One HTML file, open in the browser with the film's clock, and served only the project's files.
#pragma once

#include "artwork/artwork.h"
#include "artwork/browser.h"
#include "base/text.h"

namespace backlot::artwork {

struct PageSpec {
  Path root;           ///< Of the project.
  Path file;           ///< From the root.
  std::string script;  ///< library/layers/page.js.
  Vec2 sizePx{0};
  Canvas canvas;
  double fps = 24;

  [[nodiscard]] Box area() const { return canvas.areaFor({Vec2(0), sizePx}); }
  /// None when it is missing, or outside the project.
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const;
};

class Tab {
 public:
  /// It borrows both. `cues` say what is done to the page at each frame, as page.js reads them.
  Tab(Browser& browser, const PageSpec& spec, const Json& cues);
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  ~Tab();

  /// Plays so many frames, and says at which the page changed and where its parts were.
  Json rehearse(int frames);
  /// Frames must be asked for in order.
  image::Print capture(int frame);
  [[nodiscard]] bool canReach(int frame) const { return frame >= frame_ && browser_.listeners.contains(session_); }

  std::map<std::string, std::string> files;  ///< The digest of each that it asked for; empty for one that is not there.
  Names complaints;

 private:
  void open(const Json& cues);
  void close() noexcept;
  Json call(std::string_view method, Json arguments);
  Json evaluate(const std::string& expression);
  void hear(const std::string& event, const Json& about);
  void serve(const Json& request);
  void settle();

  Browser& browser_;
  const PageSpec& spec_;
  std::string context_;
  std::string session_;
  bool isLoaded_ = false;
  int requests_ = 0;
  int frame_ = 0;
};

}  // namespace backlot::artwork
