// A director's overrides, laid over a film's own values.
#pragma once

#include "base/error.h"
#include "base/field.h"

namespace backlot::film {

/// The film with each override of the list in place. One whose target has gone is a warning.
/// `left` gets those, and those that are only notes.
Json withOverrides(Json film, const Field& overrides, Warnings& warnings, std::vector<Field>* left = nullptr);

}  // namespace backlot::film
