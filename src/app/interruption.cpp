#include "app/interruption.h"

#include <unistd.h>

#include <atomic>
#include <sstream>

namespace backlot::app {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM};
std::atomic<int> noted = 0;

// A handler can only write what is ready.
std::string lastWords;
int lastWordsTo = STDERR_FILENO;

Error interrupted() { return {"interrupted", "interrupted: nothing is left half made, and finished frames are kept"}; }

void endNow(int /*alarm*/) {
  std::ignore = write(lastWordsTo, lastWords.data(), lastWords.size());
  (void)std::raise(noted);
}

void note(int signal) {
  constexpr unsigned kGraceS = 5;
  noted = signal;
  (void)std::signal(SIGALRM, endNow);
  alarm(kGraceS);
}

}  // namespace

Interruption::Interruption(const Console& console) {
  std::ostringstream words;
  Console{words, words, false, console.wantsJson}.show(interrupted());
  lastWords = (console.isTerminal && !console.wantsJson ? "\n" : "") + words.str();
  lastWordsTo = console.wantsJson ? STDOUT_FILENO : STDERR_FILENO;
  noted = 0;
  struct sigaction once {};
  once.sa_handler = note;
  once.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &before_[i]);
    if (before_[i].sa_handler != SIG_IGN) sigaction(kSignals[i], &once, nullptr);
  }
}

Interruption::~Interruption() {
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &before_[i], nullptr);
  alarm(0);
}

int Interruption::signal() { return noted; }

void Interruption::check() {
  if (noted == 0) return;
  alarm(0);  // Clearing up, such as cancelling a farm's jobs, takes the time that it needs.
  throw interrupted();
}

}  // namespace backlot::app
