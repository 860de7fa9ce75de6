#include "animatic/beats.h"

#include <algorithm>

namespace backlot::animatic {
namespace {

using words::Token;
using words::Tokens;

/// It remembers who was last spoken of, from one sentence to the next.
class ActionReader {
 public:
  ActionReader(const Names& people, const words::Lexicon& lexicon) : people_(people), lexicon_(lexicon) {
    for (const std::string& name : people) names_.push_back(words::tokenize(name));
  }

  void heard(const std::string& speaker) {
    if (contains(people_, speaker)) last_ = {speaker};
  }

  std::vector<Action> read(const std::string& sentence) {
    const std::vector<Token> tokens = words::tokenize(sentence);
    actions_.clear();
    subjects_.clear();
    open_ = 0;
    mayBeAVerb_ = false;
    mayBeASubject_ = true;
    for (Tokens rest = tokens; !rest.empty();) rest = rest.subspan(take(rest));
    return actions_;
  }

 private:
  /// Who the tokens start with, and how many of them that takes.
  [[nodiscard]] std::pair<Names, size_t> peopleAt(Tokens tokens) const {
    if (lexicon_.action.someone.has(tokens[0].base))
      return {Names(last_.begin(), last_.begin() + (last_.empty() ? 0 : 1)), 1};
    if (lexicon_.action.several.has(tokens[0].base)) return {last_.size() > 1 ? last_ : people_, 1};
    if (lexicon_.action.everyone.has(tokens[0].base)) return {people_, 1};
    std::pair<Names, size_t> longest;
    for (size_t p = 0; p < people_.size() && tokens[0].isCapital; ++p) {
      const size_t length = names_[p].size();
      if (length > longest.second && length <= tokens.size() && !tokens[length - 1].isOwner &&
          std::ranges::equal(names_[p], tokens.first(length), {}, &Token::word, &Token::word))
        longest = {{people_[p]}, length};
    }
    return longest;
  }

  /// Gives how many it took.
  size_t take(Tokens tokens) {
    const Token& token = tokens[0];
    const std::span<Action> open = std::span(actions_).subspan(open_);
    if (const auto [people, length] = peopleAt(tokens); !people.empty()) {
      if (mayBeASubject_) {
        if (hasActed_) subjects_.clear();
        subjects_.insert(subjects_.end(), people.begin(), people.end());
        std::tie(last_, hasActed_, mayBeAVerb_) = std::tuple(subjects_, false, true);
      }
      for (Action& action : open) action.other = people.front();
      return length;
    }
    if (const auto deed = lexicon_.deeds.atStart(tokens); deed && mayBeAVerb_) {
      open_ = actions_.size();
      for (const std::string& who : subjects_) actions_.push_back({who, *deed->value});
      std::tie(hasActed_, mayBeAVerb_, mayBeASubject_) = std::tuple(true, false, false);
      return deed->length;
    }
    const bool opensAClause = lexicon_.action.clauses.has(token.base);
    if (token.isMark || opensAClause || lexicon_.action.joins.has(token.base)) {
      if (opensAClause) subjects_.clear();
      open_ = actions_.size();
      mayBeAVerb_ = mayBeASubject_ = true;
      return 1;
    }
    for (Action& action : open) action.object.push_back(token);
    // What stands between a subject and its verb changes nothing: "slowly", or a surname.
    if (token.word.ends_with("ly") || lexicon_.action.adverbs.has(token.base) ||
        (token.isCapital && mayBeASubject_ && !subjects_.empty()))
      return 1;
    if (lexicon_.determiners.has(token.base) && hasActed_ && mayBeASubject_) subjects_.clear();
    mayBeASubject_ = mayBeASubject_ && !mayBeAVerb_;
    hasActed_ = hasActed_ || (mayBeAVerb_ && token.isPlural());
    mayBeAVerb_ = false;
    return 1;
  }

  const Names& people_;
  const words::Lexicon& lexicon_;
  std::vector<std::vector<Token>> names_;
  Names last_;
  Names subjects_;
  std::vector<Action> actions_;
  size_t open_ = 0;  ///< The first of the actions that are still gathering their objects.
  bool hasActed_ = false;
  bool mayBeAVerb_ = false;
  bool mayBeASubject_ = true;
};

std::string withoutContinued(std::string cue) {
  for (const std::string_view mark : {"(CONT'D)", "(CONT’D)", "(CONTD)", "(CONTINUED)"}) {
    if (const size_t at = cue.find(mark); at != std::string::npos) cue.erase(at, mark.size());
  }
  return script::tidied(cue);
}

}  // namespace

std::vector<Beat> beatsOf(const script::Scene& scene, const Names& people, const words::Lexicon& lexicon) {
  ActionReader reader(people, lexicon);
  std::vector<Beat> beats;
  for (const script::Passage& passage : scene.passages) {
    if (!passage.speaker.empty() && !passage.text.empty()) {
      beats.push_back({passage.text, withoutContinued(passage.speaker)});
      reader.heard(beats.back().speaker);
    }
    for (const std::string& sentence : script::sentencesOf({.passages = {passage}}, lexicon))
      beats.push_back({sentence, "", reader.read(sentence)});
  }
  return beats;
}

}  // namespace backlot::animatic
