// What a thing's adjectives and measures change in its piece.
#pragma once

#include "words/mentions.h"

namespace backlot::words {

/// The `material` that the colours and stuffs among the words give. Empty when there are none.
Json materialOf(Tokens words, const Lexicon& lexicon);

/// What "large" or "low" multiplies a width, a height and a depth by.
Vec3 stretchOf(Tokens words, const Lexicon& lexicon);

/// The ask for another like the element, stretched as far as its piece allows.
Json askLike(const set::Element& element, const kit::Recipe& recipe, Vec3 stretch = Vec3(1));

/// The `params`, `scale` and `material` of an ask, as far as the mention gives them. It must have a piece.
Json attributesOf(const Mention& mention, const Mentions& mentions);

}  // namespace backlot::words
