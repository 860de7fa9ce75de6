#include "words/clauses.h"

#include <algorithm>

namespace backlot::words {
namespace {

using Role = Part::Role;
using Parts = std::span<const Part>;

bool endsAClause(const Part& part) { return part.role == Role::Stop || part.is(Link::Break) || part.is(Link::Where); }

/// Between one finite verb and the next, which is the last of `parts`: where the second one's subject starts. That is
/// after the last "and" or comma, unless the verb is plural and only one thing is named there.
std::optional<size_t> startOfSubject(Parts parts, const Description& description) {
  const auto noun = [](const Part& part) { return part.role == Role::Noun; };
  std::vector<size_t> starts;
  std::optional<size_t> afterBoth;  // ", and"
  for (size_t i = 1; i < parts.size(); ++i) {
    if (!parts[i - 1].joins() || parts[i].joins() || parts[i].is(Link::With)) continue;
    // "On the desk, a lamp stands" keeps its opening words.
    const bool isFronted = !starts.empty() && parts[starts.back()].role == Role::Link &&
                           saysWhere(parts[starts.back()].link) && parts[i - 1].role == Role::Comma &&
                           parts[starts.back() - 1].is(Link::And);
    if (isFronted || (parts[i].role == Role::Verb && !parts[i].isFinite())) continue;
    starts.push_back(i);
    if (i > 1 && parts[i - 2].joins()) afterBoth = i;
  }
  if (starts.empty() || starts.back() + 1 == parts.size()) return std::nullopt;
  const Parts last = parts.subspan(starts.back());
  const auto subject = std::ranges::find_if(last, noun);
  if (subject == last.end() || std::ranges::any_of(last, [](const Part& part) { return part.is(Link::Which); }))
    return std::nullopt;
  const bool isTooFew = parts.back().form == Form::Plural && last.front().role == Role::Noun &&
                        description.phrases[subject->phrase].isSingular() && starts.size() > 1;
  if (!isTooFew) return starts.back();
  return afterBoth && *afterBoth != starts.back() ? *afterBoth : starts[starts.size() - 2];
}

}  // namespace

std::vector<Clause> clausesOf(const Description& description) {
  const Parts parts = description.parts;
  std::vector<Clause> clauses;
  size_t start = 0;
  size_t verb = parts.size();  // The last finite one in the clause, if any.
  const auto cut = [&](size_t end) {
    if (end > start) clauses.push_back(parts.subspan(start, end - start));
    start = end;
  };
  for (size_t i = 0; i < parts.size(); ++i) {
    if (endsAClause(parts[i])) {
      cut(i);
      start += parts[i].is(Link::Where) ? 0 : 1;
      verb = parts.size();
    }
    if (i > 0 && parts[i].is(Link::Which) && parts[i - 1].role == Role::Link && saysWhere(parts[i - 1].link)) {
      cut(i - 1);  // "Under which sit two shoes"
      verb = parts.size();
    }
    if (!parts[i].isFinite()) continue;
    if (verb < i) {
      if (const auto subject = startOfSubject(parts.subspan(verb, i + 1 - verb), description)) cut(verb + *subject);
    }
    verb = i;
  }
  cut(parts.size());
  return clauses;
}

}  // namespace backlot::words
