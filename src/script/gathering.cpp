#include "script/gathering.h"

#include <algorithm>

#include "script/breakdown.h"
#include "script/implied.h"
#include "words/place.h"

namespace backlot::script {
namespace {

constexpr size_t kLongestItem = 100;

/// Prose can speak of a thousand stars or a field a mile wide, and is not asking for them.
bool asksTooMuch(const Error& error) { return error.code() == "words.too_many" || error.code() == "words.bad_size"; }

}  // namespace

Gathering::Gathering(std::string heading, const Names& cast, const words::Vocabulary& vocabulary,
                     set::PieceStore& store)
    : name_(std::move(heading)), vocabulary_(vocabulary), store_(store) {
  for (const std::string& name : cast) {
    const std::vector<words::Token> tokens = words::tokenize(name);
    if (!tokens.empty()) wanted_.cast.push_back(tokens.back().word);
  }
  const words::Description description = words::describe(name_, vocabulary);
  const words::Place place = words::placeOf(description, vocabulary);
  hasAKind_ = place.kind != nullptr && !place.isAGuess;
}

words::Reading Gathering::read(const std::string& text) const {
  return words::read(text, vocabulary_, store_, wanted_);
}

/// "THE BLUE HERON" is whatever its action first says that it is: "A smoky jazz club."
void Gathering::learnItsKind(const std::string& opening) {
  const words::Description description = words::describe(opening, vocabulary_);
  const words::Place place = words::placeOf(description, vocabulary_);
  if (place.kind == nullptr || place.isAGuess || place.phrase->text.size() > kLongestItem) return;
  name_ += " - " + place.phrase->text;
  hasAKind_ = true;
}

bool Gathering::take(const std::string& action, Names& props, bool& isStill) {
  try {
    const words::Reading reading = read(name_ + "." + action);
    isStill |= reading.request["journey"]["still"].flag();
    for (const words::Item& item : reading.items) {
      const bool isNew = std::ranges::count(items_, item.ref, &words::Item::ref) == 0;
      if (isNew && item.text.size() + item.where.size() < kLongestItem) items_.push_back(item);
    }
    std::ranges::copy_if(reading.carried, std::back_inserter(props),
                         [&](const std::string& prop) { return !contains(props, prop); });
    return true;
  } catch (const Error& error) {
    if (!asksTooMuch(error)) throw;
    return false;
  }
}

Names Gathering::add(const Heading& heading, const Names& sentences) {
  Names props;
  bool isStill = heading.isStill;
  if (!hasAKind_ && !sentences.empty()) learnItsKind(sentences.front());
  for (size_t first = 0, end = 0; first < sentences.size(); first = end) {
    Names passage;
    for (size_t length = name_.size();
         end < sentences.size() && (length += sentences[end].size() + 3) < words::kLongestWords; ++end)
      passage.push_back(" " + sentences[end] + (sentences[end].ends_with('.') ? "" : "."));
    if (take(joined(passage, ""), props, isStill)) continue;
    for (const std::string& sentence : passage) take(sentence, props, isStill);
  }
  for (const std::string& sentence : sentences) addImpliedProps(props, sentence, wanted_.cast, vocabulary_);
  isAlwaysStill_ &= isStill;
  return props;
}

std::string Gathering::words() const {
  Names list;
  Names listed;
  // What another is placed by comes first, so that "the table" means it.
  for (const bool isPlaced : {false, true}) {
    for (const words::Item& item : std::span(items_).first(std::min(items_.size(), Place::kMostThings))) {
      if (item.by.empty() == isPlaced) continue;
      list.push_back(item.text + (item.by.empty() || contains(listed, item.by) ? item.where : ""));
      listed.push_back(item.ref);
    }
  }
  return name_ + (isAlwaysStill_ ? " - standing still" : "") + (list.empty() ? "" : ": " + joined(list));
}

Names Gathering::leftOut() const {
  Names texts;
  for (size_t i = Place::kMostThings; i < items_.size(); ++i) texts.push_back(items_[i].text);
  return texts;
}

}  // namespace backlot::script
