// What "beside the bed", "on its left" or "against the far wall" asks of a thing.
#pragma once

#include "words/referents.h"

namespace backlot::words {

class Locator {
 public:
  explicit Locator(Mentions& mentions) : mentions_(mentions), lexicon_(mentions.vocabulary().lexicon()) {}

  /// They are now what "it" would first mean.
  void attendTo(const Group& things);

  /// Says of each of `figure` that it stands so to `ground`.
  void locate(const Group& figure, Link link, const Referent& ground, bool isAGuess = false);

  /// Where a thing goes that is only said to be with its host, or held by it. None when it would not go with such a
  /// host.
  [[nodiscard]] std::optional<set::Condition> companyOf(size_t thing, const Group& host, Link link) const;

  /// Settles what lists and neighbours imply: a mouse that is beside a keyboard on a desk is on the desk.
  void finish();

 private:
  void inTheRoom(size_t thing, Link link, const Referent& ground);
  void atAWall(size_t thing, Link link, const Phrase& phrase);
  set::Tie settle(size_t thing, const Group& figure, Link link, set::Tie tie, const Mention& other,
                  const Referent& ground);
  [[nodiscard]] bool isOfThePlace(const Mention& thing, Link link, const Referent& ground) const;
  [[nodiscard]] std::optional<set::Tie> tieFor(const Mention& thing, Link link, const Referent& ground) const;
  [[nodiscard]] set::Tie suited(set::Tie tie, const Mention& thing, const Mention& other) const;
  [[nodiscard]] Group earlierThan(size_t thing, set::Tie tie) const;
  [[nodiscard]] Group pairBefore(size_t thing) const;
  [[nodiscard]] bool couldAnchor(const Mention& other, const Mention& thing, set::Tie tie) const;
  [[nodiscard]] bool couldCarry(const Mention& carrier, const Mention& thing) const;
  void handToCarriers();
  void shareSurfaces();

  Mentions& mentions_;
  const Lexicon& lexicon_;
  std::vector<Group> attended_;
};

}  // namespace backlot::words
