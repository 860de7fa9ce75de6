// valijson, over nlohmann-json.
#pragma once

#include <nlohmann/json.hpp>

namespace valijson::adapters {
class NlohmannJsonArray;
class NlohmannJsonObject;
}  // namespace valijson::adapters

// Neither converts to JSON. Left to find that out, nlohmann-json asks for their iterators before valijson 1.0 has
// defined them, which a current libstdc++ refuses.
template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonArray> {};
template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonObject> {};

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>
