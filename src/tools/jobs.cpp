#include "tools/jobs.h"

#include <fmt/core.h>

namespace backlot::tools {

Jobs::~Jobs() {
  {
    const std::scoped_lock lock(mutex_);
    for (auto& [id, one] : jobs_) one.isCancelled = true;
  }
  for (auto& [id, one] : jobs_) one.thread.join();
}

size_t Jobs::running() const {
  return std::ranges::count_if(jobs_, [](const auto& one) { return one.second.answer.is_null(); });
}

Jobs::Job& Jobs::job(int id) {
  if (!jobs_.contains(id))
    throw Error("job.not_found", fmt::format("no job {}; jobs end with the process that started them", id));
  return jobs_.at(id);
}

int Jobs::start(std::string tool, Work work) {
  constexpr size_t kMostRunning = 64;
  constexpr int kMostRemembered = 100;
  const std::scoped_lock lock(mutex_);
  if (running() >= kMostRunning)
    throw Error("job.too_many", fmt::format("{} calls are running, which is the limit", kMostRunning));
  for (auto old = jobs_.begin(); old != jobs_.end() && old->first <= lastId_ - kMostRemembered;) {
    if (!old->second.answer.is_null()) old->second.thread.join();
    old = old->second.answer.is_null() ? std::next(old) : jobs_.erase(old);
  }
  Job& own = jobs_[++lastId_];
  own.tool = std::move(tool);
  own.thread = std::thread([this, &own, work = std::move(work)] {
    Json answer = work([&](std::string_view stage, float done) {
      const std::scoped_lock telling(mutex_);
      if (own.isCancelled) throw Error("cancelled", "it was cancelled, and changed nothing");
      std::tie(own.stage, own.done) = std::pair(stage, done);
    });
    const std::scoped_lock ending(mutex_);
    own.answer = std::move(answer);
    ended_.notify_all();
  });
  return lastId_;
}

void Jobs::cancel(int id) {
  const std::scoped_lock lock(mutex_);
  job(id).isCancelled = true;
}

Json Jobs::Job::status(int id) const {
  Json json{{"job", id}, {"tool", tool}, {"state", "running"}, {"stage", stage}, {"done", toJson(done)}};
  if (answer.is_null()) return json;
  const char* failure = isCancelled ? "cancelled" : "failed";
  json.update({{"state", answer["ok"] == true ? "done" : failure}, {"answer", answer}});
  return json;
}

Json Jobs::status(int id, std::chrono::duration<float> patience) {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, patience, [&] { return !job(id).answer.is_null(); });
  return job(id).status(id);
}

Json Jobs::all() {
  const std::scoped_lock lock(mutex_);
  Json list = Json::array();
  for (const auto& [id, one] : jobs_) list.push_back(one.status(id));
  return list;
}

void Jobs::waitForAll(std::chrono::seconds patience) {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, patience, [&] { return running() == 0; });
}

}  // namespace backlot::tools
