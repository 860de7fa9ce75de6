// Final Draft's XML.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/error.h"
#include "script/screenplay.h"

namespace backlot::script {
namespace {

std::string textOf(const pugi::xml_node& paragraph) {
  std::string text;
  for (const pugi::xml_node& run : paragraph.children("Text")) text += run.child_value();
  return tidied(text);
}

void add(const pugi::xml_node& paragraph, Screenplay& screenplay, std::string& speaker) {
  const std::string_view type = paragraph.attribute("Type").value();
  const std::string text = textOf(paragraph);
  if (text.empty()) return;
  if (type == "Scene Heading") screenplay.scenes.push_back({text, tidied(paragraph.attribute("Number").value()), {}});
  if (type == "Character") speaker = upperCase(text);
  if (screenplay.scenes.empty()) return;
  if (type == "Dialogue" || type == "Lyrics") screenplay.scenes.back().passages.push_back({speaker, text});
  if (type == "Action" || type == "General") screenplay.scenes.back().passages.push_back({"", text});
}

}  // namespace

Screenplay readFinalDraft(std::string_view text, const std::string& source) {
  pugi::xml_document document;
  // A run of text can be a lone space, between two that differ in style.
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!parsed) {
    const std::string_view before = text.substr(0, parsed.offset);
    throw Error("script.bad_xml",
                fmt::format("{}:{}: {}", source, std::ranges::count(before, '\n') + 1, parsed.description()));
  }
  const pugi::xml_node root = document.child("FinalDraft");
  if (root.empty()) throw Error("script.bad_xml", source + ": is XML, but not a Final Draft document");

  Screenplay screenplay;
  for (const pugi::xml_node& paragraph : root.child("TitlePage").child("Content").children("Paragraph")) {
    if (screenplay.title.empty()) screenplay.title = textOf(paragraph);
  }
  std::string speaker;
  for (const pugi::xml_node& paragraph : root.child("Content").children("Paragraph")) {
    add(paragraph, screenplay, speaker);
    for (const pugi::xml_node& side : paragraph.child("DualDialogue").children("Paragraph"))
      add(side, screenplay, speaker);
  }
  return screenplay;
}

}  // namespace backlot::script
