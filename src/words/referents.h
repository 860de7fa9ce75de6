// What a noun phrase stands for: things, a part of one, the place, or a person.
#pragma once

#include <functional>

#include "words/mentions.h"

namespace backlot::words {

struct Referent {
  enum class Is {
    Nothing,
    Things,
    Earlier,  ///< "It", or nothing at all, as after "nearby". Which thing that is depends on what is said of it.
    Place,
    Person,
    Body,
    Quality
  };

  Is is = Is::Nothing;
  Region region = Region::None;  ///< Of the things, the earlier thing or the place.
  Group things;
  const Phrase* phrase = nullptr;
  bool isNew = false;
  bool isAGround = false;    ///< It is named to say where another is.
  std::optional<int> share;  ///< "One of them" is 1.
};

/// What the words are read against.
struct Setting {
  std::function<bool(const Phrase&)> namesThePlace;
  Names cast;  ///< Names of people, in lower case, a word each.
};

/// What the clause has said before the noun.
struct Frame {
  Link link = Link::None;
  bool hasAHost = false;  ///< The noun follows a thing's "with", so it may be only a part of that.
};

/// Takes the noun at the front of `parts`, with any "of" that belongs to it. A thing that is new joins the mentions.
Referent takeReferent(std::span<const Part>& parts, const Description& description, const Setting& setting,
                      const Frame& frame, Mentions& mentions);

}  // namespace backlot::words
