#include "set/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

#include "surface/grid.h"

namespace backlot::set {
namespace {

constexpr char kSolid = '#';
constexpr char kCorridor = '.';
constexpr size_t kLongestText = 20'000;

bool isALetter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }
char upper(char c) { return static_cast<char>(std::toupper(static_cast<unsigned char>(c))); }

[[noreturn]] void fail(const std::string& where, const std::string& what) {
  throw Error("plan.invalid", where + ": " + what);
}

std::string rowOf(std::string line, const std::string& where) {
  for (size_t i = 0; i < line.size(); ++i) {
    char& c = line[i];
    if (c == '\t') fail(fmt::format("{}:{}", where, i + 1), "a tab could be any number of squares; use spaces or #");
    if (!isALetter(c) && std::string_view(" #.+-|").find(c) == std::string_view::npos)
      fail(fmt::format("{}:{}", where, i + 1), "a square is a letter for a room, . for a corridor, or # for solid");
    c = isALetter(c) ? upper(c) : (c == ' ' || c == kSolid ? kSolid : kCorridor);
  }
  return line;
}

/// The rows from the first with an open square to the last. Lines such as `A: a library` go into `plan`.
Names readLines(const std::string& text, const std::string& source, Plan& plan) {
  static const std::regex kLineEnd(R"(\r\n?|/(?= *\w *:))");
  std::istringstream lines(std::regex_replace(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), kLineEnd, "\n"));
  Names rows;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::string where = fmt::format("{}:{}", source, ++number);
    const size_t colon = line.find(':');
    if (colon == std::string::npos) {
      std::istringstream parts(line.substr(0, line.find_last_not_of(" \t\r") + 1) + "/");
      for (std::string part; std::getline(parts, part, '/');) rows.push_back(rowOf(part, where));
      continue;
    }
    std::string letter = line.substr(0, colon);
    std::erase_if(letter, [](char c) { return c == ' ' || c == '\t'; });
    if (letter.size() != 1 || !isALetter(letter[0]))
      fail(where, R"(needs one letter before its colon: "A: a library")");
    if (!plan.words.emplace(upper(letter[0]), line.substr(colon + 1)).second)
      fail(where, fmt::format("says what {} is for a second time", letter));
  }
  return rows;
}

/// Crops the rows to their open squares, and surrounds those with solid ones.
std::string framed(const Names& rows, const std::string& source, Plan& plan) {
  Square first(std::numeric_limits<int>::max());
  Square last(-1);
  int count = 0;
  for (Square at(0); at.y < std::ssize(rows); ++at.y) {
    for (at.x = 0; at.x < std::ssize(rows[at.y]); ++at.x) {
      if (rows[at.y][at.x] == kSolid) continue;
      first = glm::min(first, at);
      last = glm::max(last, at);
      ++count;
    }
  }
  if (count == 0) fail(source, R"(has no rooms or corridors; try "AA.BB/AA#BB")");
  const Square open = last - first + 1;
  if (std::max(open.x, open.y) > Plan::kLongestSide || count > Plan::kMostSquares) {
    fail(source, fmt::format("is {} by {} squares, with {} open; the limits are {} a side and {} open", open.x, open.y,
                             count, Plan::kLongestSide, Plan::kMostSquares));
  }
  plan.size = open + 2 + open % 2;
  std::string grid(static_cast<size_t>(plan.size.x) * plan.size.y, kSolid);
  for (int row = 0; row < open.y; ++row) {
    const std::string& typed = rows[first.y + row];
    if (std::ssize(typed) > first.x) typed.copy(&grid[(row + 1) * plan.size.x + 1], open.x, first.x);
  }
  return grid;
}

void findSpaces(const std::string& grid, Plan& plan) {
  plan.spaceOf.assign(grid.size(), -1);
  for (int start = 0; start < std::ssize(grid); ++start) {
    if (grid[start] == kSolid || plan.spaceOf[start] >= 0) continue;
    const char letter = grid[start] == kCorridor ? '\0' : grid[start];
    const auto number = std::ranges::count(plan.spaces, letter, &Space::letter) + 1;
    const std::string room = "room_" + slugOf(std::string(1, letter)) + (number > 1 ? fmt::format("_{}", number) : "");
    Space space{letter == 0 ? fmt::format("corridor_{}", number) : room, letter, {}};
    const auto take = [&](Square square) {
      const int index = square.y * plan.size.x + square.x;
      if (grid[index] != grid[start] || plan.spaceOf[index] >= 0) return;
      plan.spaceOf[index] = static_cast<int>(plan.spaces.size());
      space.squares.push_back(square);
    };
    take({start % plan.size.x, start / plan.size.x});
    for (size_t next = 0; next < space.squares.size();) {
      const Square square = space.squares[next++];
      for (const auto& [name, side] : kSides) take(Edge{square, side}.beyond());
    }
    plan.spaces.push_back(std::move(space));
  }
}

/// One in the middle of each straight stretch of wall between two spaces. It opens into a room, not a corridor.
void addDoorwaysBetween(const Space& space, Plan& plan) {
  for (const Square square : space.squares) {
    for (const auto& [name, side] : kSides) {
      const Space* other = plan.at(Edge{square, side}.beyond());
      if (other == nullptr || other == &space || space.letter == 0 || (other->letter != 0 && other < &space)) continue;
      const Square step = axisOf(side) == 0 ? Square(1, 0) : Square(0, 1);
      const auto joins = [&, own = side](int steps) {
        const Edge edge{square + steps * step, own};
        return plan.at(edge.square) == &space && plan.at(edge.beyond()) == other;
      };
      int length = 0;
      while (!joins(-1) && joins(length)) ++length;
      if (length > 0) plan.doorways.push_back({square + (length - 1) / 2 * step, side});
    }
  }
}

/// A corridor that leads nowhere else ends at a way out.
void addWaysOut(const Space& corridor, Plan& plan) {
  for (const Square square : corridor.squares) {
    std::vector<Side> ways;
    for (const auto& [name, side] : kSides) {
      if (plan.at(Edge{square, side}.beyond()) != nullptr) ways.push_back(side);
    }
    if (ways.size() == 1) plan.doorways.push_back({square, Edge{square, ways[0]}.opposite().side});
  }
}

void warnOfWhatIsLost(const Plan& plan, const std::string& source, Warnings& warnings) {
  std::set<const Space*> reached{plan.spaces.data()};
  for (size_t before = 0; before < reached.size();) {
    before = reached.size();
    for (const Edge& doorway : plan.doorways) {
      const std::array ends{plan.at(doorway.square), plan.at(doorway.beyond())};
      if (ends[1] != nullptr && (reached.contains(ends[0]) || reached.contains(ends[1])))
        reached.insert(ends.begin(), ends.end());
    }
  }
  for (const Space& space : plan.spaces) {
    if (!reached.contains(&space)) {
      warnings.push_back({"plan.cut_off", space.id,
                          fmt::format("{}: no way leads from {} to {}", source, plan.spaces[0].id, space.id)});
    }
  }
  for (const auto& [letter, words] : plan.words) {
    if (std::ranges::count(plan.spaces, letter, &Space::letter) == 0)
      warnings.push_back({"plan.no_room", {letter}, fmt::format("{}: the grid has no room {}", source, letter)});
  }
}

}  // namespace

Square Edge::beyond() const { return square - Square(inwardFrom(side).x, inwardFrom(side).z); }

Edge Edge::opposite() const {
  return {beyond(), std::array{Side::Front, Side::Right, Side::Left, Side::Back}[static_cast<size_t>(side)]};
}

const Space* Plan::at(Square square) const {
  const int index = spaceOf[square.y * size.x + square.x];
  return index < 0 ? nullptr : &spaces[index];
}

bool Plan::isADoorway(const Edge& edge) const {
  return std::ranges::any_of(doorways, [&](const Edge& one) { return one == edge || one.opposite() == edge; });
}

Vec3 Plan::middleOf(Square square) const {
  const Vec2 middle = (Vec2(square) + 0.5F - Vec2(size) / 2.0F) * surface::kPitchM;
  return {middle.x, 0, middle.y};
}

Plan readPlan(const std::string& text, const std::string& source, Warnings& warnings) {
  if (text.size() > kLongestText)
    fail(source, fmt::format("is longer than {} bytes, which is the limit", kLongestText));
  if (text.find('\0') != std::string::npos) fail(source, "is not UTF-8 text; save it as UTF-8");
  Plan plan;
  const Names rows = readLines(text, source, plan);
  findSpaces(framed(rows, source, plan), plan);
  for (const Space& space : plan.spaces) (space.letter == 0 ? addWaysOut : addDoorwaysBetween)(space, plan);
  warnOfWhatIsLost(plan, source, warnings);
  return plan;
}

std::pair<Square, Square> largestRectangle(const Space& space, const Plan& plan) {
  std::pair best(space.squares[0], space.squares[0]);
  const auto areaOf = [](Square first, Square last) { return (last.x - first.x + 1) * (last.y - first.y + 1); };
  for (const Square first : space.squares) {
    for (Square last(plan.size.x, first.y); plan.at({first.x, last.y}) == &space; ++last.y) {
      int x = first.x;
      while (x < last.x && plan.at({x + 1, last.y}) == &space) ++x;
      last.x = x;
      if (areaOf(first, last) > areaOf(best.first, best.second)) best = {first, last};
    }
  }
  return best;
}

}  // namespace backlot::set
