// Turns what a scene's people are said to do into mannequins' actions, and times them.
#pragma once

#include <nlohmann/json.hpp>

#include "animatic/beats.h"
#include "animatic/coverage.h"
#include "film/company.h"
#include "script/breakdown.h"

namespace backlot::animatic {

class Staging {
 public:
  /// It borrows all it is given. `people` are those of `slot`, with their colours.
  Staging(const script::Slot& slot, const std::vector<script::Character>& people, const std::vector<Beat>& beats,
          film::Location& location, film::Stock& stock, const words::Vocabulary& vocabulary);

  /// Empty for someone who has no mannequin.
  [[nodiscard]] std::string idOf(const std::string& name) const;
  /// The names of those who are in the scene now.
  [[nodiscard]] Names present() const;
  /// None while they are not there.
  [[nodiscard]] std::optional<Head> headOf(const std::string& name, double timeS) const;

  enum class Outcome { AlreadySo, Gesture, Moved, NotStaged };
  /// From `atS`, or when they are free. `goesOn` says that their next action takes them somewhere.
  Outcome stage(const Action& action, double atS, bool goesOn);
  [[nodiscard]] double freeS(const std::string& name) const { return part(name).player->freeS; }
  /// Someone who is on their feet turns round to the other, if a glance would not do.
  void turnTo(const std::string& name, const std::string& other, double atS);
  /// At the thing of that name or, for none, ahead.
  void look(const std::string& name, double atS, const std::string& at);

  /// The mannequins, and then the things that they handle.
  [[nodiscard]] Json nodes() const;

 private:
  struct Part {
    std::string name;
    Json node;
    Json mark;  ///< The fields of an action that goes to it.
    film::Player* player = nullptr;
    const Action* opening = nullptr;  ///< What they are doing as the scene starts.
    std::string held;
  };

  [[nodiscard]] const Part& part(const std::string& name) const {
    return *std::ranges::find(parts_, name, &Part::name);
  }
  [[nodiscard]] Part& part(const std::string& name) { return *std::ranges::find(parts_, name, &Part::name); }
  [[nodiscard]] std::string freshId(const std::string& name) const;
  /// The nearest of those that the words name, or null.
  [[nodiscard]] const set::Placed* elementIn(words::Tokens words, const Part& by) const;
  [[nodiscard]] Json doorFor(const Part& part, words::Tokens words) const;

  bool perform(Part& part, const Json& action, double atS);
  Outcome enter(Part& part, const Action& action, double atS, bool goesOn);
  Outcome go(Part& part, const Action& action, double atS);
  Outcome cross(Part& part, double atS);
  Outcome rest(Part& part, const Action& action, double atS);
  Outcome take(Part& part, const Action& action, double atS);
  Outcome give(Part& part, const Action& action, double atS);
  Outcome putDown(Part& part, double atS);
  static void hold(Part& part, const std::string& thing, double atS);

  film::Location& location_;
  film::Stock& stock_;
  const words::Vocabulary& vocabulary_;
  film::Timing timing_;
  film::Venue venue_;
  film::Company company_;
  std::vector<Part> parts_;
  std::map<std::string, Json> things_;  ///< By id.
};

/// To a hundredth.
Json toJsonS(double timeS);

}  // namespace backlot::animatic
