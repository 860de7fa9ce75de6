#include "tools/open_set.h"

#include <fmt/core.h>

#include "set/placed.h"

namespace backlot::tools {

void requireHash(const project::Document& document, const Field& hash) {
  if (!hash || hash.text() == document.hash) return;
  throw Error("change.stale", fmt::format("{}: has changed since it was read (its hash is now {}); read it again",
                                          document.path.string(), document.hash));
}

project::Document setDocument(const Context& context, const Field& name, const Field& hash) {
  project::Document document =
      name.text().ends_with(".set.json") ? project::loadDocument(name.text()) : context.named(project::kSet, name);
  requireHash(document, hash);
  return document;
}

OpenSet openSet(const Context& context, const Field& name, Warnings& warnings, const Field& hash) {
  project::Document document = setDocument(context, name, hash);
  set::Set set = set::readSet(document.root, warnings);
  return {std::move(document), std::move(set)};
}

void keepSet(Answer& answer, const OpenSet& open, const set::Set& set) {
  const Json document = set::toJson(set);
  answer.change.revise(open.document, document);
  answer.data.update({{"set", set.id}, {"hash", project::hashOnceWritten(document)}});
}

Json elementAnswer(const set::Element& element, set::PieceStore& store) {
  const set::Placed placed(element, store);
  return {{"id", element.id},
          {"piece", element.piece.ref},
          {"role", element.role},
          {"on", element.on},
          {"positionM", toJson(placed.point(placed.piece->bounds.base()))},
          {"yawDeg", toJson(element.yawDeg)},
          {"sizeM", toJson(placed.extent().size())}};
}

Json setAnswer(const set::Set& set, set::PieceStore& store) {
  const auto orNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  const kit::Lighting& lighting = set.preset().lighting;
  Json answer{{"set", set.id},
              {"kind", orNull(set.kind)},
              {"pattern", orNull(set.pattern)},
              {"indoors", set.room.indoors},
              {"sizeM", toJson(set.room.sizeM)},
              {"timeOfDay", toJson(lighting.timeOfDay)},
              {"weather", lighting.weather},
              {"lighting", set.lighting},
              {"presets", Json::array()},
              {"shots", Json::array()},
              {"elements", Json::array()}};
  for (const set::Preset& preset : set.presets) answer["presets"].push_back(preset.lighting.id);
  for (const set::Shot& shot : set.shots) answer["shots"].push_back(shot.id);
  for (const set::Element& element : set.elements) answer["elements"].push_back(elementAnswer(element, store));
  return answer;
}

}  // namespace backlot::tools
