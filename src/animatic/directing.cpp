#include "animatic/directing.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "animatic/staging.h"

namespace backlot::animatic {
namespace {

using Outcome = Staging::Outcome;
using words::Deed;

constexpr double kWordsASecond = 2.7;  // About 160 a minute, which is how actors speak.
constexpr double kLeastWideS = 2.5;
constexpr double kLeastShotS = 1;

double secondsToSay(const std::string& text) {
  // Letters count too, for the scripts that put no spaces between words.
  const auto words = std::max<double>(std::ranges::count(text, ' ') + 1, static_cast<double>(text.size()) / 9);
  return std::max(0.45 + words / kWordsASecond, 1.1);
}

/// A speech in subtitles that fit two lines, cut at the ends of sentences where it can be.
Names subtitlesIn(const std::string& speech) {
  constexpr size_t kMostLetters = 80;
  Names subtitles(1);
  std::istringstream words(speech);
  for (std::string word; words >> word;) {
    const std::string& last = subtitles.back();
    const bool isAtAStop = !last.empty() && std::string_view(".?!").find(last.back()) != std::string_view::npos;
    if (!last.empty() && last.size() + word.size() > (isAtAStop ? kMostLetters / 2 : kMostLetters))
      subtitles.emplace_back();
    subtitles.back() += (subtitles.back().empty() ? "" : " ") + word;
  }
  return subtitles;
}

std::vector<script::Character> peopleOf(const Call& call) {
  std::vector<script::Character> people;
  for (const script::Presence& person : call.slot.people)
    people.push_back(*std::ranges::find(call.cast, person.name, &script::Character::name));
  return people;
}

Names namesOf(const script::Slot& slot) {
  Names names;
  for (const script::Presence& person : slot.people) names.push_back(person.name);
  return names;
}

class Director {
 public:
  Director(const Call& call, film::Location& location, film::Stock& stock, const words::Vocabulary& vocabulary)
      : wide_(location.set.shot()),
        beats_(beatsOf(call.scene, namesOf(call.slot), vocabulary.lexicon())),
        staging_(call.slot, peopleOf(call), beats_, location, stock, vocabulary),
        coverage_(location.layout) {}

  /// Adds to `scene` its length, nodes, shots and lines.
  void direct(Json& scene) {
    cutWide();
    for (size_t b = 0; b < beats_.size(); ++b) beats_[b].speaker.empty() ? act(beats_[b]) : speak(b);
    if (hasLeft_) cutAway();
    if (isOpening() && !staging_.present().empty()) visit(staging_.present().front());
    scene["seconds"] = toJsonS(std::max({timeS_ + 0.5, cutS_ + 1.5, kLeastWideS + 0.5}));
    if (!unstaged_.empty()) scene["note"] = "Not staged: " + joined(unstaged_, " ");
    for (const auto& [key, list] : {std::pair("nodes", staging_.nodes()), {"shots", shots_}, {"lines", lines_}}) {
      if (!list.empty()) scene[key] = list;
    }
  }

 private:
  void cut(const std::string& name, Json camera, Vec3 fromM) {
    hasLeft_ = false;
    pairInShot_ = {};
    if (!shots_.empty() && camera == shots_.back()["camera"]) return;
    // A shot that would be no more than a flash gives way.
    const bool replaces = shots_.size() > 1 && timeS_ - cutS_ < 0.4;
    if (replaces) shots_.erase(shots_.size() - 1);
    if (!replaces) cutS_ = timeS_;
    shots_.push_back(
        {{"id", fmt::format("{}_{}", shots_.size() + 1, name)}, {"at", toJsonS(cutS_)}, {"camera", std::move(camera)}});
    cameraM_ = fromM;
  }

  void cut(const std::string& name, const Setup& setup) {
    cut(name, {{"from", toJson(setup.fromM)}, {"to", toJson(setup.toM)}, {"focalMm", toJson(setup.focalMm)}},
        setup.fromM);
  }

  void cutWide() {
    cut("wide", {{"shot", wide_.id}, {"drift", {{"focalMm", shots_.empty() ? 0.25 : 0}}}}, wide_.fromM);
  }

  [[nodiscard]] bool isOpening() const { return shots_.size() == 1; }

  [[nodiscard]] std::vector<Head> headsBut(const Names& names) const {
    std::vector<Head> heads;
    for (const std::string& name : staging_.present()) {
      if (!contains(names, name)) heads.push_back(headOf(name));
    }
    return heads;
  }

  /// Of someone who is present, once they have done what they are doing.
  [[nodiscard]] Head headOf(const std::string& name) const {
    return staging_.headOf(name, film::kLongestFilmS).value_or(Head());
  }

  /// The side of the line between two people that the camera keeps to, until someone moves: the one that it is on.
  float sideFor(const std::string& subject, const std::string& other) {
    if (other < subject) return -sideFor(other, subject);
    const auto [known, isNew] = sides_.try_emplace({subject, other});
    if (!isNew) return known->second;
    const Head first = headOf(subject);
    const Head second = headOf(other);
    const auto costOn = [&](float side) {
      const std::vector<Head> rest = headsBut({subject, other});
      return coverage_.of(Size::Single, first, second, side, rest).cost +
             coverage_.of(Size::Single, second, first, -side, rest).cost;
    };
    // From on the line, it may go either way.
    const float now = sideOf(cameraM_, first.middleM, second.middleM);
    const float favour = (std::abs(now) < 0.2F ? 0 : std::copysign(kUsable, now)) + costOn(-1) - costOn(1);
    return known->second = favour >= 0 ? 1 : -1;
  }

  /// Wider or tighter than asked, if that cannot be had.
  void cutTo(Size size, const std::string& subject, const std::string& other) {
    constexpr std::array kNames{"two_shot", "over_to", "single", "close"};
    const Head head = headOf(subject);
    const Head ahead{head.middleM + 3.0F * heading(head.chestDeg)};
    const Head listener = other.empty() ? ahead : headOf(other);
    const float side =
        other.empty() ? std::copysign(1.0F, sideOf(cameraM_, head.middleM, ahead.middleM)) : sideFor(subject, other);
    const float apartM = glm::distance(head.middleM, listener.middleM);
    // A shoulder serves unless it is lying down, too near, or so high that its head would be cut off.
    const bool hasAShoulder =
        apartM > 0.8F && !listener.isLying && !head.isLying && listener.middleM.y < head.middleM.y + 0.25F;
    // From one shot of a pair to another would be a jump.
    const std::pair<std::string, std::string> pair = std::minmax(subject, other);
    if (size == Size::TwoShot && pair == pairInShot_) return;
    for (const Size one : {size, Size::Single, Size::CloseUp, Size::TwoShot}) {
      const bool isOfBoth = one == Size::TwoShot || one == Size::OverTheShoulder;
      if (isOfBoth && (other.empty() || apartM > 3.6F || (one == Size::OverTheShoulder && !hasAShoulder))) continue;
      const Setup setup = coverage_.of(one, head, listener, side, headsBut({subject, other}));
      if (setup.cost >= kUsable) continue;
      cut(kNames[static_cast<size_t>(one)] + (one == Size::TwoShot ? "" : "_" + staging_.idOf(subject)), setup);
      if (one == Size::TwoShot) pairInShot_ = pair;
      return;
    }
    cutWide();
  }

  /// In a scene where nobody speaks or moves, the wide is followed by a closer look at who is there.
  void visit(const std::string& name) {
    timeS_ = std::max(timeS_, kLeastWideS);
    const std::string other = nearestTo(name);
    cutTo(other.empty() ? Size::Single : Size::TwoShot, name, other);
    timeS_ += 1.5;
  }

  /// So that nobody is seen to vanish at the door.
  void cutAway() {
    const Names present = staging_.present();
    present.empty() ? cutWide()
                    : cutTo(Size::Single, contains(present, lastSpeaker_) ? lastSpeaker_ : present.front(), "");
  }

  /// Whoever spoke last, or speaks next, or else is nearest.
  [[nodiscard]] std::string listenerOf(size_t beat) const {
    const std::string& speaker = beats_[beat].speaker;
    Names others = staging_.present();
    std::erase(others, speaker);
    if (contains(others, lastSpeaker_)) return lastSpeaker_;
    const auto next = std::find_if(beats_.begin() + beat, beats_.end(),
                                   [&](const Beat& one) { return contains(others, one.speaker); });
    if (next != beats_.end()) return next->speaker;
    return nearestTo(speaker);
  }

  /// It tightens as an exchange goes on, and for an exclamation or the scene's last word.
  [[nodiscard]] Size sizeFor(size_t beat) const {
    const bool isLast =
        std::all_of(beats_.begin() + beat + 1, beats_.end(), [](const Beat& one) { return one.speaker.empty(); });
    if (exchanged_ == 0) return Size::TwoShot;
    if (isLast || beats_[beat].text.ends_with('!')) return Size::CloseUp;
    constexpr std::array kRound{Size::OverTheShoulder, Size::Single, Size::CloseUp, Size::Single};
    return kRound[(exchanged_ - 1) / 2 % kRound.size()];
  }

  /// The two face each other, and everyone else watches the speaker.
  void attend(const std::string& speaker, const std::string& listener) {
    constexpr double kBreathS = 0.5;
    if (!listener.empty()) {
      staging_.turnTo(speaker, listener, timeS_ - kBreathS);
      staging_.turnTo(listener, speaker, timeS_);
    }
    staging_.look(speaker, timeS_ - kBreathS, listener.empty() ? "" : staging_.idOf(listener) + ".head");
    for (const std::string& name : staging_.present()) {
      if (name != speaker) staging_.look(name, timeS_, staging_.idOf(speaker) + ".head");
    }
  }

  void speak(size_t b) {
    constexpr double kPauseS = 0.3;
    const std::string& speaker = beats_[b].speaker;
    const Names present = staging_.present();
    const bool isSeen = contains(present, speaker);
    const std::string listener = isSeen ? listenerOf(b) : "";
    if (isOpening()) timeS_ = std::max(timeS_, kLeastWideS);
    if (isSeen) attend(speaker, listener);
    const Size size = sizeFor(b);
    const Names subtitles = subtitlesIn(beats_[b].text);
    for (size_t s = 0; s < subtitles.size(); ++s) {
      // A long speech is broken by a look at whoever hears it.
      const bool reacts = s % 3 == 1 && s + 1 < subtitles.size() && !listener.empty();
      if (reacts) cutTo(Size::Single, listener, speaker);
      if (isSeen && !reacts) cutTo(s > 1 && size == Size::TwoShot ? Size::Single : size, speaker, listener);
      if (!isSeen && (hasLeft_ || (isOpening() && !present.empty()))) cutAway();
      const double seconds = secondsToSay(subtitles[s]);
      Json& line = lines_.emplace_back(Json{{"at", toJsonS(timeS_ + kPauseS / 2)},
                                            {"seconds", toJsonS(seconds)},
                                            {"speaker", speaker},
                                            {"text", subtitles[s]}});
      if (isSeen && staging_.idOf(speaker) != slugOf(speaker)) line["by"] = staging_.idOf(speaker);
      timeS_ += seconds + kPauseS;
    }
    if (!isSeen) return;
    exchanged_ += speaker == lastSpeaker_ && exchanged_ > 0 ? 0 : 1;
    lastSpeaker_ = speaker;
  }

  /// The opening wide serves, if it sees all of the move.
  void follow(const std::string& mover, double endS, bool appears) {
    constexpr int kLooks = 5;
    std::vector<Head> path;
    for (int look = 0; look <= kLooks; ++look) {
      if (const std::optional<Head> head =
              staging_.headOf(mover, glm::mix(timeS_ + 0.02, endS - 0.02, 1.0 * look / kLooks)))
        path.push_back(*head);
    }
    const bool isInTheWide =
        std::ranges::all_of(path, [&](const Head& head) { return coverage_.sees(wide_, head.middleM); });
    if (path.empty() || (isOpening() && !appears && isInTheWide)) return;
    const Setup setup = coverage_.following(path, cameraM_, headsBut({mover}));
    const std::string id = staging_.idOf(mover);
    cut("follow_" + id,
        {{"from", toJson(setup.fromM)},
         {"to", {{"base", id}, {"offset", {0, 0.15, 0}}}},
         {"focalMm", toJson(setup.focalMm)}},
        setup.fromM);
  }

  /// Those who come in together follow each other, and what is held from the first is in the hand already.
  [[nodiscard]] double startOf(Deed deed, int entries, bool nobodyHasMoved) const {
    if (deed == Deed::Enter) return timeS_ + 1.2 * entries;
    if (!isOpening() || !lines_.empty() || !nobodyHasMoved) return timeS_;
    return deed == Deed::Take && timeS_ == 0 ? 0 : std::max(timeS_, kLeastWideS / 2);
  }

  void act(const Beat& beat) {
    const auto isBodily = [](const Action& action) { return action.deed <= Deed::Lie; };
    const auto has = [&](Deed deed) { return std::ranges::count(beat.actions, deed, &Action::deed) > 0; };
    if (hasLeft_) {
      cutAway();
      timeS_ += kLeastShotS;
    }
    if (isOpening() && has(Deed::Enter)) timeS_ = std::max(timeS_, kLeastWideS);
    double endS = timeS_;
    std::string mover;
    std::string handler;
    int entries = 0;
    for (auto action = beat.actions.begin(); action != beat.actions.end(); ++action) {
      const bool goesOn = std::any_of(action + 1, beat.actions.end(),
                                      [&](const Action& next) { return next.who == action->who && isBodily(next); });
      const double atS = startOf(action->deed, entries, mover.empty() && !has(Deed::Enter));
      entries += action->deed == Deed::Enter ? 1 : 0;
      const Outcome outcome = staging_.stage(*action, atS, goesOn);
      if (outcome == Outcome::NotStaged && isBodily(*action) && !contains(unstaged_, beat.text))
        unstaged_.push_back(beat.text);
      if (outcome != Outcome::Moved && outcome != Outcome::Gesture) continue;
      if (outcome == Outcome::Moved && mover.empty()) mover = action->who;
      if (outcome == Outcome::Gesture) handler = action->who;
      for (const std::string& name : staging_.present()) endS = std::max(endS, staging_.freeS(name));
      endS = std::max(endS, staging_.freeS(action->who));
    }
    if (!mover.empty()) return moved(mover, endS, entries > 0);
    if (!isOpening() && contains(staging_.present(), handler)) cutTo(Size::TwoShot, handler, nearestTo(handler));
    // Description takes the time of a glance, and less and less of it.
    const double glanceS = std::min(secondsToSay(beat.text) / 2, isOpening() ? std::max(6 - timeS_, 0.0) / 2 : 1.2);
    timeS_ = std::max(endS, timeS_ + glanceS);
  }

  void moved(const std::string& mover, double endS, bool appears) {
    const Names present = staging_.present();
    if (isOpening() && !appears) timeS_ = std::max(timeS_, kLeastWideS / 2);

    for (const std::string& name : present) {
      if (name != mover) staging_.look(name, timeS_ + 0.4, staging_.idOf(mover) + ".head");
    }
    follow(mover, endS, appears);
    hasLeft_ = !contains(present, mover);
    timeS_ = hasLeft_ ? endS - 0.4 : endS + 0.2;
    sides_.clear();
    exchanged_ = 0;
  }

  [[nodiscard]] std::string nearestTo(const std::string& name) const {
    Names others = staging_.present();
    std::erase(others, name);
    return others.empty() ? "" : std::ranges::min(others, {}, [&](const std::string& other) {
      return glm::distance(headOf(other).middleM, headOf(name).middleM);
    });
  }

  const set::Shot& wide_;
  std::vector<Beat> beats_;
  Staging staging_;
  Coverage coverage_;
  Json shots_ = Json::array();
  Json lines_ = Json::array();
  Names unstaged_;
  double timeS_ = 0;
  double cutS_ = 0;
  Vec3 cameraM_{0};
  std::map<std::pair<std::string, std::string>, float> sides_;
  std::pair<std::string, std::string> pairInShot_;
  std::string lastSpeaker_;
  size_t exchanged_ = 0;  ///< Lines since anyone moved.
  bool hasLeft_ = false;  ///< The shot is of someone who is about to be gone.
};

}  // namespace

Json directed(const Call& call, film::Stock& stock, const words::Vocabulary& vocabulary) {
  Json scene{{"name", call.slot.number + "  " + call.slot.heading}, {"set", call.set}, {"lighting", call.lighting}};
  Director(call, *stock.location({call.set, call.slot.heading}), stock, vocabulary).direct(scene);
  return scene;
}

}  // namespace backlot::animatic
