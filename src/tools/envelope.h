// An answer or an error as the one JSON object that every door gives for it.
#pragma once

#include "tools/tool.h"

namespace backlot::tools {

Json envelopeOf(const Answer& answer);
Json envelopeOf(const Error& error);

/// The exception that is being handled, as a user is told of it.
Error currentError();

/// On one line. Bytes that are not UTF-8 are replaced.
std::string lineOf(const Json& json);

}  // namespace backlot::tools
