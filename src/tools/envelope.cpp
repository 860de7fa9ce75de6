#include "tools/envelope.h"

#include <fmt/core.h>

namespace backlot::tools {

Json envelopeOf(const Answer& answer) {
  Json json{{"ok", !answer.failedGate}, {"data", answer.data}, {"warnings", Json::array()}};
  for (const Warning& one : answer.warnings)
    json["warnings"].push_back({{"code", one.code}, {"subject", one.subject}, {"message", one.message}});
  if (answer.failedGate) json["error"] = envelopeOf(*answer.failedGate)["error"];
  return json;
}

Json envelopeOf(const Error& error) {
  return {{"ok", false}, {"error", {{"code", error.code()}, {"message", error.what()}}}};
}

Error currentError() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::filesystem::filesystem_error& error) {
    return {"file.unreadable", fmt::format("{}: {}", error.path1().string(), error.code().message())};
  } catch (const std::bad_alloc&) {
    return {"memory.exhausted", "there is not enough memory for that; try a smaller picture, set or model"};
  } catch (const std::exception& error) {
    return {"internal", fmt::format("a fault in Backlot itself: {}", error.what())};
  }
}

std::string lineOf(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace backlot::tools
