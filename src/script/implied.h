// The props that action needs and does not name as things.
#pragma once

#include "words/vocabulary.h"

namespace backlot::script {

/// A phone for "Maya is texting", and a flashlight for "the flashlight beam", unless `props` has one. `cast` holds the
/// words of people's names, in lower case.
void addImpliedProps(Names& props, const std::string& sentence, const Names& cast, const words::Vocabulary& vocabulary);

}  // namespace backlot::script
