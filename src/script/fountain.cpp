// Fountain 1.1, as fountain.io/syntax gives it.
#include <algorithm>

#include "base/text.h"
#include "script/heading.h"
#include "script/screenplay.h"

namespace backlot::script {
namespace {

/// Stands where a boneyard or a note was, so that a line that held only that is not taken for an empty one.
constexpr char kGap = '\x01';

std::string withUnixLines(std::string_view text) {
  std::string lines;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") lines += text[at] == '\r' ? '\n' : text[at];
  }
  return lines;
}

/// One that is never closed is only text, and so is a note with an empty line in it.
std::string without(const std::string& text, std::string_view opening, std::string_view closing, bool spansParagraphs) {
  std::string rest;
  size_t at = 0;
  for (size_t open = text.find(opening), close = 0; open != std::string::npos; open = text.find(opening, at)) {
    if (close < open + opening.size()) close = text.find(closing, open + opening.size());
    if (close == std::string::npos) break;
    const bool isText =
        !spansParagraphs && std::string_view(text).substr(open, close - open).find("\n\n") != std::string::npos;
    rest.append(text, at, open - at).append(isText ? std::string(opening) : std::string(1, kGap));
    at = isText ? open + opening.size() : close + closing.size();
  }
  return rest.append(text, at);
}

std::string withoutEmphasis(std::string_view line) {
  std::string plain;
  for (size_t at = 0; at < line.size(); ++at) {
    const bool isEscaped = line[at] == '\\' && at + 1 < line.size() && (line[at + 1] == '*' || line[at + 1] == '_');
    if (isEscaped) ++at;
    if (isEscaped || (line[at] != '*' && line[at] != '_')) plain += line[at];
  }
  return tidied(plain);
}

/// Runs of lines between empty ones. A line of two spaces is not empty.
std::vector<Names> paragraphsOf(const std::string& text) {
  std::vector<Names> paragraphs(1);
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    const std::string_view raw = std::string_view(text).substr(at, end - at);
    std::string line(raw);
    std::erase(line, kGap);
    const bool staysInDialogue = line == "  " && paragraphs.back().size() > 1;
    line = tidied(line);
    if (!line.empty()) {
      paragraphs.back().push_back(std::move(line));
    } else if (raw.find(kGap) == std::string::npos && !staysInDialogue && !paragraphs.back().empty()) {
      paragraphs.emplace_back();
    }
  }
  if (paragraphs.back().empty()) paragraphs.pop_back();
  return paragraphs;
}

bool isInCapitals(const std::string& text) {
  return upperCase(text) == text &&
         std::ranges::any_of(text, [](unsigned char c) { return std::isupper(c) != 0 || c > 127; });
}

bool isATitlePage(const Names& lines) {
  static const Names kKeys{"title", "credit",  "author",    "authors", "source",  "draft_date",
                           "date",  "contact", "copyright", "notes",   "revision"};
  return lines.front().find(':') != std::string::npos &&
         contains(kKeys, slugOf(lines.front().substr(0, lines.front().find(':'))));
}

std::string titleIn(const Names& lines) {
  for (size_t i = 0; i < lines.size(); ++i) {
    const size_t colon = lines[i].find(':');
    if (colon == std::string::npos || slugOf(lines[i].substr(0, colon)) != "title") continue;
    const std::string title = withoutEmphasis(lines[i].substr(colon + 1));
    return title.empty() && i + 1 < lines.size() ? withoutEmphasis(lines[i + 1]) : title;
  }
  return "";
}

bool isAHeading(const std::string& line) {
  const bool isForced = line.size() > 1 && line[0] == '.' && line[1] != '.' && line[1] != ' ';
  return isForced || (line[0] != '!' && line[0] != '@' && opensAsAHeading(withoutEmphasis(line)));
}

Scene sceneOf(const std::string& line) {
  Scene scene{withoutEmphasis(line.substr(line[0] == '.' ? 1 : 0)), "", {}};
  const size_t open = scene.heading.size() > 2 && scene.heading.back() == '#'
                          ? scene.heading.rfind('#', scene.heading.size() - 2)
                          : std::string::npos;
  if (open != std::string::npos && open > 0) {
    scene.number = scene.heading.substr(open + 1, scene.heading.size() - open - 2);
    scene.heading = tidied(scene.heading.substr(0, open));
  }
  return scene;
}

/// Sections, synopses and page breaks.
bool isNotPrinted(const std::string& line) { return line[0] == '#' || line[0] == '='; }

void addPassage(const Names& lines, Scene& scene) {
  const std::string& first = lines.front();
  const bool isATransition = first[0] == '>' ? !first.ends_with('<') : isInCapitals(first) && first.ends_with("TO:");
  if (isATransition && lines.size() == 1) return;
  const bool isACue =
      lines.size() > 1 &&
      (first[0] == '@' || (first[0] != '!' && first[0] != '>' && isInCapitals(first.substr(0, first.find('(')))));
  Passage passage;
  if (isACue) {
    passage.speaker =
        upperCase(withoutEmphasis(first.substr(first[0] == '@' ? 1 : 0, first.rfind('^') - (first[0] == '@' ? 1 : 0))));
  }
  for (std::string line : std::span(lines).subspan(isACue ? 1 : 0)) {
    const bool isCentred = line[0] == '>' && line.ends_with('<');
    if (isCentred || (isACue && line[0] == '(' && line.ends_with(')')) || (!isACue && line[0] == '~')) continue;
    if (line[0] == '~' && line.size() > 1 && line.ends_with('~')) line.pop_back();
    passage.text += " " + line.substr(line[0] == '~' || (!isACue && line[0] == '!') ? 1 : 0);
  }
  passage.text = withoutEmphasis(passage.text);
  if (isACue || !passage.text.empty()) scene.passages.push_back(std::move(passage));
}

}  // namespace

Screenplay readFountain(std::string_view text) {
  std::vector<Names> paragraphs =
      paragraphsOf(without(without(withUnixLines(text), "/*", "*/", true), "[[", "]]", false));
  Screenplay screenplay;
  for (Names& lines : paragraphs) {
    if (&lines == paragraphs.data() && isATitlePage(lines)) {
      screenplay.title = titleIn(lines);
      continue;
    }
    while (!lines.empty() && isNotPrinted(lines.front())) lines.erase(lines.begin());
    // People often leave out the empty line that should follow a heading.
    if (!lines.empty() && isAHeading(lines.front())) {
      screenplay.scenes.push_back(sceneOf(lines.front()));
      lines.erase(lines.begin());
      std::erase_if(lines, isNotPrinted);
    }
    if (!lines.empty() && !screenplay.scenes.empty()) addPassage(lines, screenplay.scenes.back());
  }
  return screenplay;
}

}  // namespace backlot::script
