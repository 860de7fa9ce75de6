#include "script/heading.h"

#include <algorithm>
#include <regex>

#include "script/screenplay.h"
#include "words/phrases.h"
#include "words/quantities.h"

namespace backlot::script {
namespace {

using words::Token;
using words::Tokens;

constexpr size_t kLongestHeading = 300;

const std::regex& opening() {
  static const std::regex kOpening(R"(^(int\.? ?/ ?ext|ext\.? ?/ ?int|i/e|e/i|int|ext|est)(\. ?| ))",
                                   std::regex::icase);
  return kOpening;
}

/// How many of the first tokens say when it is, or how it is shot, and not where.
size_t whenAt(Tokens tokens, const words::Lexicon& lexicon) {
  const auto clock = words::hourAt(tokens, lexicon);
  const bool isAYear =
      tokens[0].number.value_or(0) >= 1000 || (tokens[0].word.size() == 5 && tokens[0].word.ends_with("0s"));
  return std::max({clock ? clock->length : 0, lengthOf(lexicon.hours.atStart(tokens)),
                   lengthOf(lexicon.weathers.atStart(tokens)), lengthOf(lexicon.motions.atStart(tokens)),
                   lengthOf(lexicon.sequels.atStart(tokens)), lengthOf(lexicon.headingAsides.atStart(tokens)),
                   size_t{isAYear ? 1U : 0U}});
}

bool saysOnlyWhen(Tokens tokens, const words::Lexicon& lexicon) {
  if (lexicon.sequels.atEnd(tokens)) return true;  // "Ten minutes later"
  for (size_t length = 0; !tokens.empty(); tokens = tokens.subspan(length)) {
    length = whenAt(tokens, lexicon);
    if (length == 0) return false;
  }
  return true;
}

/// Cut at dashes, commas and full stops, but not at that of "MRS." or "A.M.".
std::vector<Tokens> partsOf(Tokens tokens, const words::Lexicon& lexicon) {
  std::vector<Tokens> parts;
  size_t start = 0;
  for (size_t i = 0; i <= tokens.size(); ++i) {
    const bool isInAName = i > 0 && i + 1 < tokens.size() && !tokens[i + 1].isMark && tokens[i].word == "." &&
                           (lexicon.abbreviations.has(tokens[i - 1].base) || tokens[i - 1].word.size() == 1);
    const bool isInATime = i > 0 && i < tokens.size() && tokens[i].word == ":" && tokens[i - 1].number;
    if (i < tokens.size() && (!tokens[i].isMark || isInAName || isInATime)) continue;
    if (i > start) parts.push_back(tokens.subspan(start, i - start));
    start = i + 1;
  }
  return parts;
}

/// "KITCHEN-DAY" and "KITCHEN DAY", but not "OPEN DAY".
Tokens withoutItsTime(Tokens part, const words::Vocabulary& vocabulary) {
  const words::Lexicon& lexicon = vocabulary.lexicon();
  const size_t length = std::max(lengthOf(lexicon.hours.atEnd(part)), lengthOf(lexicon.sequels.atEnd(part)));
  return length < part.size() && !vocabulary.kinds().atEnd(part) ? part.first(part.size() - length) : part;
}

}  // namespace

bool opensAsAHeading(const std::string& line) { return std::regex_search(line.substr(0, 16), opening()); }

Heading readHeading(const std::string& text, const words::Vocabulary& vocabulary) {
  const words::Lexicon& lexicon = vocabulary.lexicon();
  const std::string start = text.substr(0, 16);
  std::smatch match;
  std::regex_search(start, match, opening());
  const std::string side = slugOf(match.empty() ? "" : match.str(1));
  const std::string rest = upperCase(text.substr(match.empty() ? 0 : match.length()));
  std::vector<Token> tokens = words::tokenize(rest);
  std::erase_if(tokens, [](const Token& token) { return token.end > kLongestHeading; });

  Heading heading;
  Names names;
  std::string when;
  for (const Tokens whole : partsOf(tokens, lexicon)) {
    const size_t bracket = rest.find_last_of("()", whole.front().begin);
    const bool isAnAside =
        !names.empty() && ((bracket != std::string::npos && rest[bracket] == '(') || saysOnlyWhen(whole, lexicon));
    const Tokens name = isAnAside ? Tokens() : withoutItsTime(whole, vocabulary);
    if (!name.empty())
      names.push_back(std::regex_replace(rest.substr(name.front().begin, name.back().end - name.front().begin),
                                         std::regex("’"), "'"));
    const Tokens time = whole.subspan(name.size());
    if (time.empty()) continue;
    heading.follows |= lexicon.sequels.anywhereIn(time).has_value();
    when += rest.substr(time.front().begin, time.back().end - time.front().begin) + ", ";
  }
  const words::Description said = words::describe(when, vocabulary);
  std::tie(heading.hour, heading.weather, heading.isStill) = std::tuple(said.hour, said.weather, said.isStill);
  const bool isOutside = side == "ext" || side == "est" || side == "ext_int" || side == "e_i";
  heading.place = tidied((side.empty() ? "" : (isOutside ? "EXT. " : "INT. ")) +
                         (names.empty() ? "SOMEWHERE" : joined(names, " - ")));
  return heading;
}

}  // namespace backlot::script
