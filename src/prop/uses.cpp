#include "prop/uses.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace backlot::prop {
namespace {

constexpr std::array<Named<Perch>, 6> kPerches{{{"top", Perch::Top},
                                                {"waist", Perch::Waist},
                                                {"base", Perch::Base},
                                                {"above", Perch::Above},
                                                {"beside", Perch::Beside},
                                                {"rear", Perch::Rear}}};
constexpr std::array<Named<Side>, 11> kSides{{{"front", Side::Front},
                                              {"right", Side::Right},
                                              {"back", Side::Back},
                                              {"left", Side::Left},
                                              {"long", Side::Long},
                                              {"short", Side::Short},
                                              {"aisle", Side::Aisle},
                                              {"wing", Side::Wing},
                                              {"shafts", Side::Shafts},
                                              {"handles", Side::Handles},
                                              {"tail", Side::Tail}}};
constexpr std::array<Named<Hold>, 3> kHolds{{{"body", Hold::Body}, {"shafts", Hold::Shafts}, {"wing", Hold::Wing}}};

Place readPlace(const Field& field) {
  if (!field.isObject()) return {field.text()};
  field.allowOnly("role at central");
  Place place{.role = field["role"].text(), .isCentral = field["central"].flag()};
  if (field["at"]) place.at.clear();
  for (const Field& one : field["at"].oneOrMore()) place.at.push_back(one.choice(kPerches));
  return place;
}

Use readUse(const Field& row) {
  const Names known{"seats", "bed", "settings", "shelves", "light"};
  row.allowOnly("names role on has top stations grip gripAt dynamic oneBlock densityKgM3 friction restitution");
  Use use{.role = row["role"].text("furniture"), .on = row["on"].text(""), .has = row["has"].texts()};
  for (const Field& one : row["has"].items()) {
    if (!contains(known, one.text())) one.failUnknown("choice", one.text(), known);
  }
  for (const Field& one : row["top"].oneOrMore()) use.places.push_back(readPlace(one));
  for (const auto& [role, sides] : row["stations"].members()) {
    for (const Field& side : sides.items()) use.stations.push_back({role, side.choice(kSides)});
  }
  use.grip = row["grip"].text("");
  use.hold = row["gripAt"].choice(kHolds, Hold::Body);
  use.isDynamic = row["dynamic"].flag();
  use.isOneBlock = row["oneBlock"].flag();
  if (row["densityKgM3"]) use.densityKgM3 = row["densityKgM3"].numberIn(0.1F, 25'000);
  if (row["friction"]) use.friction = row["friction"].numberIn(0, 2);
  if (row["restitution"]) use.restitution = row["restitution"].numberIn(0, 1);
  return use;
}

Names wordsOf(const std::string& text) {
  Names words(1);
  for (const char letter : slugOf(text)) {
    if (letter == '_') words.emplace_back();
    if (letter != '_') words.back() += letter;
  }
  return words;
}

/// A known name, where it stands among the words of a prop's own.
struct Match {
  ptrdiff_t linksBefore = 0;
  bool isANoun = true;
  size_t end = 0;
  size_t length = 0;
  bool isTheHead = false;

  [[nodiscard]] auto rank() const { return std::tuple(-linksBefore, isANoun, end, length); }
};

class Title {
 public:
  Title(const std::string& name, const std::vector<Field>& documents) : words_(wordsOf(name)) {
    for (const Field& document : documents) {
      document.requireVersion();
      document.allowOnly("$schema version linkingWords adjectives uses");
      for (const std::string& word : document["linkingWords"].texts()) links_.push_back(slugOf(word));
      for (const std::string& word : document["adjectives"].texts()) adjectives_.push_back(slugOf(word));
    }
  }

  [[nodiscard]] std::vector<Match> matchesOf(const std::string& name) const {
    const Names sought = wordsOf(name);
    const auto isSaid = [](const std::string& one, const std::string& word) {
      return !one.empty() && (word == one || word == one + "s" || word == one + "es");
    };
    const auto isALink = [&](const std::string& word) { return contains(links_, word); };
    std::vector<Match> matches;
    for (size_t end = sought.size(); end <= words_.size(); ++end) {
      const auto first = words_.begin() + static_cast<ptrdiff_t>(end - sought.size());
      if (!std::equal(sought.begin(), sought.end(), first, isSaid)) continue;
      const ptrdiff_t linksBefore = std::count_if(words_.begin(), first, isALink);
      const bool isLast = end == words_.size() || isALink(words_[end]);
      matches.push_back({linksBefore, isLast || !contains(adjectives_, slugOf(name)), end, sought.size(),
                         isLast && linksBefore == 0});
    }
    return matches;
  }

 private:
  Names words_;
  Names links_;
  Names adjectives_;
};

}  // namespace

Use useOf(const std::string& name, const std::vector<Field>& documents) {
  const Title title(name, documents);
  std::optional<Match> best;
  Use use;
  for (const Field& document : std::vector(documents.rbegin(), documents.rend())) {
    for (const Field& row : document["uses"].items()) {
      for (const std::string& one : row["names"].texts()) {
        for (const Match& match : title.matchesOf(one)) {
          if (best && match.rank() <= best->rank()) continue;
          best = match;
          use = readUse(row);
          use.name = one;
          use.isTheHead = match.isTheHead;
        }
      }
    }
  }
  return use;
}

}  // namespace backlot::prop
