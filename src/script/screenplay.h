// A screenplay as its scenes, whichever program wrote it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace backlot::script {

struct Passage {
  std::string speaker;  ///< The cue as written, with any "(V.O.)". Empty for action.
  std::string text;
};

struct Scene {
  std::string heading;
  std::string number;  ///< As the script gives it, if it does.
  std::vector<Passage> passages;
};

struct Screenplay {
  static constexpr size_t kMostBytes = size_t{8} << 20U;
  static constexpr size_t kMostScenes = 1000;

  std::string title;
  std::vector<Scene> scenes;  ///< What comes before the first heading is in none.
};

/// Fountain or Final Draft, by what the bytes are. `source` names them in errors.
Screenplay readScreenplay(std::string_view bytes, const std::string& source);

/// Each takes UTF-8 with no byte-order mark.
Screenplay readFountain(std::string_view text);
Screenplay readFinalDraft(std::string_view text, const std::string& source);

/// Without the spaces at its ends, and with each run of them inside made one.
std::string tidied(std::string_view text);
std::string upperCase(const std::string& text);

}  // namespace backlot::script
