#include "app/console.h"

#include <fmt/core.h>

#include "tools/envelope.h"

namespace backlot::app {
namespace {

constexpr std::string_view kWipeLine = "\r\x1b[K";

/// A user's text may hold anything, and a terminal obeys control characters.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7f; }, ' ');
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

void print(std::ostream& out, const Json& json) { out << tools::lineOf(json) << '\n'; }

}  // namespace

void Console::show(const tools::Answer& answer) const {
  if (wantsJson) {
    print(out, tools::envelopeOf(answer));
    return;
  }
  for (const Warning& warning : answer.warnings) err << printable("warning: " + warning.message);
  if (answer.failedGate) {
    show(*answer.failedGate);
  } else {
    out << printable(answer.summary);
  }
}

void Console::show(const Error& error) const {
  if (wantsJson) {
    print(out, tools::envelopeOf(error));
  } else {
    err << printable(fmt::format("error: {}", error.what()));
  }
}

ProgressBar::~ProgressBar() {
  if (!line_.empty()) console_.err << kWipeLine << std::flush;
}

void ProgressBar::update(std::string_view stage, float done) {
  constexpr int kCells = 30;
  if (!console_.isTerminal || console_.wantsJson) return;
  std::string line;
  for (int cell = 0; cell < kCells; ++cell) line += ratio(cell, kCells) < done ? "━" : "╌";
  line += printable(fmt::format(" {:3.0f}% {:.40}", 100 * done, stage));
  line.pop_back();
  if (line == line_) return;
  line_ = std::move(line);
  console_.err << kWipeLine << line_ << std::flush;
}

}  // namespace backlot::app
