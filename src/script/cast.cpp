#include "script/cast.h"

#include <algorithm>

namespace backlot::script {
namespace {

using words::Token;
using words::Tokens;

constexpr size_t kMostCast = 400;
constexpr size_t kLongestName = 60;

/// Empty for action, and for a voice over or off the screen.
std::string seenSpeakerOf(const Passage& passage) {
  const size_t bracket = std::min(passage.speaker.find('('), passage.speaker.size());
  const std::string extension = "_" + slugOf(passage.speaker.substr(bracket)) + "_";
  const auto has = [&](const char* mark) { return extension.find(mark) != std::string::npos; };
  const bool isUnseen = std::ranges::any_of(
      std::array{"_v_o_", "_vo_", "_o_s_", "_os_", "_o_c_", "_voice_", "_off_", "_phone_", "_radio_", "_filtered_"},
      has);
  return isUnseen || bracket > kLongestName ? "" : tidied(passage.speaker.substr(0, bracket));
}

/// Capitals bring in a person, but also a sound or a prop: "A SINGER", "ODILE, sixty", "a BANG".
bool namesAPerson(Tokens run, const Token* next, const Names& cast, const words::Vocabulary& vocabulary) {
  const Token& head = run.back();
  const words::WordNet& wordNet = vocabulary.wordNet();
  if (head.isOwner || head.isPlural() || run.size() > 3 || vocabulary.pieces().atEnd(run)) return false;
  const bool isDescribed = next != nullptr && next->word == "," && !wordNet.knows(head.word);
  const bool isOneOfTheCast =
      std::ranges::any_of(cast, [&](const std::string& name) { return words::keyOf(name) == head.base; });
  const bool isByTrade = wordNet.sortOf(head.base) == words::Sort::Person && !wordNet.isTangible(head.base);
  return isDescribed || isOneOfTheCast || isByTrade ||
         (vocabulary.lexicon().people.has(head.base) && head.word.size() > 2);
}

void addIntroduced(const std::string& action, Names& cast, const Names& speakers, const words::Vocabulary& vocabulary) {
  const std::vector<Token> tokens = words::tokenize(action);
  const auto isLoud = [&](const Token& token) {
    const std::string word = action.substr(token.begin, token.end - token.begin);
    return token.isCapital && word.size() > 1 && upperCase(word) == word &&
           !vocabulary.lexicon().determiners.has(token.base);
  };
  for (auto first = tokens.begin(); (first = std::find_if(first, tokens.end(), isLoud)) != tokens.end();) {
    const auto end = std::find_if_not(first, tokens.end(), isLoud);
    const std::string name = action.substr(first->begin, (end - 1)->end - first->begin);
    // "ANNA WEISS" is the ANNA who speaks, but "YOUNG ANNA" is another.
    const bool isASpeakerInFull = !contains(speakers, name) && end - first == 2 &&
                                  !vocabulary.wordNet().has(words::WordClass::Adjective, first->word) &&
                                  std::any_of(first, end, [&](const Token& word) {
                                    return contains(speakers, action.substr(word.begin, word.end - word.begin));
                                  });
    if (!contains(cast, name) && !isASpeakerInFull &&
        (contains(speakers, name) ||
         namesAPerson({first, end}, end == tokens.end() ? nullptr : &*end, speakers, vocabulary)))
      cast.push_back(name);
    first = end;
  }
}

/// The longest of the cast's names that the tokens start with.
const std::string* nameAt(Tokens tokens, const std::vector<std::pair<std::vector<Token>, const std::string*>>& names,
                          size_t& length) {
  const std::string* found = nullptr;
  length = 1;
  for (const auto& [words, name] : names) {
    const bool isIt = !words.empty() && words.size() <= tokens.size() &&
                      std::ranges::equal(words, tokens.first(words.size()), {}, &Token::word, &Token::word);
    if (!isIt || words.size() < length || !tokens[0].isCapital) continue;
    std::tie(found, length) = std::pair(tokens[words.size() - 1].isOwner ? nullptr : name, words.size());
  }
  return found;
}

}  // namespace

Names sentencesOf(const Scene& scene, const words::Lexicon& lexicon) {
  constexpr size_t kLongestSentence = 1000;
  Names sentences;
  for (const Passage& passage : scene.passages) {
    const std::vector<Token> tokens = passage.speaker.empty() ? words::tokenize(passage.text) : std::vector<Token>();
    for (size_t first = 0, last = 0; last < tokens.size(); ++last) {
      const bool isAShortForm =
          last > 0 && tokens[last - 1].isCapital && lexicon.abbreviations.has(tokens[last - 1].base);
      const bool ends = last + 1 == tokens.size() || (tokens[last].word == "." && !isAShortForm) ||
                        tokens[last + 1].end - tokens[first].begin > kLongestSentence;
      if (!ends) continue;
      const size_t length = tokens[last].end - tokens[first].begin;
      if (length > 1 && length <= kLongestSentence)
        sentences.push_back(passage.text.substr(tokens[first].begin, length));
      first = last + 1;
    }
  }
  return sentences;
}

Names castOf(const Screenplay& screenplay, const words::Vocabulary& vocabulary) {
  Names speakers;
  for (const Scene& scene : screenplay.scenes) {
    for (const Passage& passage : scene.passages) {
      const std::string name = seenSpeakerOf(passage);
      if (!name.empty() && speakers.size() < kMostCast && !contains(speakers, name)) speakers.push_back(name);
    }
  }
  Names cast;
  for (const Scene& scene : screenplay.scenes) {
    for (const Passage& passage : scene.passages) {
      const std::string name = seenSpeakerOf(passage);
      if (contains(speakers, name) && !contains(cast, name)) cast.push_back(name);
      if (passage.speaker.empty() && cast.size() < kMostCast) addIntroduced(passage.text, cast, speakers, vocabulary);
    }
  }
  return cast;
}

std::vector<Presence> presentIn(const Scene& scene, const Names& sentences, const Names& cast) {
  std::vector<Presence> present;
  const auto enter = [&](const std::string& name) -> Presence& {
    const auto found = std::ranges::find(present, name, &Presence::name);
    return found != present.end() ? *found : present.emplace_back(Presence{name, ""});
  };
  for (const Passage& passage : scene.passages) {
    if (const std::string name = seenSpeakerOf(passage); contains(cast, name)) enter(name).speaks = true;
  }
  std::vector<std::pair<std::vector<Token>, const std::string*>> names;
  for (const std::string& name : cast) names.emplace_back(words::tokenize(name), &name);
  for (const std::string& sentence : sentences) {
    const std::vector<Token> tokens = words::tokenize(sentence);
    for (size_t at = 0, length = 0; at < tokens.size(); at += length) {
      const std::string* name = nameAt(Tokens(tokens).subspan(at), names, length);
      if (name != nullptr && enter(*name).doing.empty()) enter(*name).doing = sentence.substr(tokens[at].begin);
    }
  }
  return present;
}

}  // namespace backlot::script
