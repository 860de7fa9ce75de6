#include "reel/run.h"

#include <fmt/core.h>

#include <future>
#include <set>

#include "image/codec.h"

namespace backlot::reel {
namespace {

std::string timeLeft(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                      : fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

Run::Run(Printer& printer, DiskCache cache, std::vector<int> frames, Format format, const Progress& progress)
    : printer_(printer), cache_(std::move(cache)), frames_(std::move(frames)), format_(format) {
  scene::Fingerprint fingerprint;
  for (const int frame : frames_) {
    progress("Reading the film", ratio(static_cast<int>(keys_.size()), static_cast<int>(frames_.size())));
    fingerprint.add(printer.keyOf(frame));
    fingerprint.addPlain(format);
    keys_.push_back(fingerprint.take());
  }
}

std::function<std::string()> Run::started(size_t index) {
  ++drawn_;
  return [this, index, latent = printer_.latentOf(frames_[index])]() mutable {
    std::string bytes = format_ == Format::Exr ? image::encodeExr(render::unfinished(std::move(latent)))
                                               : image::encodePng(render::finished(std::move(latent)));
    cache_.write(keys_[index], bytes);
    return bytes;
  };
}

std::string Run::bytesOf(size_t index) {
  std::optional<std::string> kept = cache_.read(keys_[index]);
  return kept ? std::move(*kept) : started(index)();
}

void Run::draw(const std::function<void(int, const std::string&)>& deliver, const Progress& progress) {
  using Clock = std::chrono::steady_clock;
  std::set<std::string_view> lacking;
  for (const std::string& key : keys_) {
    if (!cache_.has(key)) lacking.insert(key);
  }
  const auto count = static_cast<int>(lacking.size());
  const Clock::time_point start = Clock::now();
  std::future<void> storing;  // One frame is developed and stored while the next is drawn.
  const auto finishStoring = [&] {
    if (storing.valid()) storing.get();
  };
  for (size_t i = 0; i < frames_.size(); ++i) {
    if (lacking.erase(keys_[i]) == 0) {
      finishStoring();
      if (deliver) deliver(frames_[i], bytesOf(i));
      continue;
    }
    const int done = count - static_cast<int>(lacking.size()) - 1;
    const double leftS =
        std::chrono::duration<double>(Clock::now() - start).count() / std::max(done, 1) * (count - done);
    progress(fmt::format("Frame {} of {}{}", done + 1, count, done == 0 ? "" : ", " + timeLeft(leftS) + " left"),
             ratio(done, count));
    std::function<std::string()> finish = started(i);
    finishStoring();
    storing = std::async(std::launch::async, [&deliver, frame = frames_[i], finish = std::move(finish)] {
      const std::string bytes = finish();
      if (deliver) deliver(frame, bytes);
    });
  }
  finishStoring();
}

}  // namespace backlot::reel
