#include "app/interruption.h"

#include <unistd.h>

#include <atomic>

#include "base/error.h"

namespace backlot::app {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM};
std::atomic<int> noted = 0;

void endNow(int /*alarm*/) { (void)std::raise(noted); }

void note(int signal) {
  constexpr unsigned kGraceS = 10;
  noted = signal;
  (void)std::signal(SIGALRM, endNow);
  alarm(kGraceS);
}

}  // namespace

Interruption::Interruption() {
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
  if (noted != 0) throw Error("interrupted", "interrupted: the project is as it was, and finished frames are kept");
}

}  // namespace backlot::app
