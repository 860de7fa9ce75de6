#include "film/motion.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "film/operators.h"
#include "film/repeat.h"
#include "film/things.h"
#include "image/color.h"

namespace backlot::film {

bool holdsAColor(const Field& motion) { return motion.json().dump().find("\"#") != std::string::npos; }

Sort sortOf(const Field& motion) {
  if (motion.isList()) return motion.items().size() == 2 ? Sort::Pair : Sort::Triple;
  if (!motion.isObject()) return Sort::Number;
  Sort sort = Sort::Number;
  for (const char* value : {"base", "offset", "formula", "value", "to", "by", "perS"})
    sort = std::max(sort, sortOf(motion[value]));
  for (const char* operators : {"keys", "moves", "rates", "wander", "pulses"}) {
    for (const Field& one : motion[operators].oneOrMore()) sort = std::max(sort, sortOf(one));
  }
  return sort;
}

Json written(Vec3 value, Sort sort) {
  if (sort == Sort::Color) return image::formatColor(value);
  if (sort == Sort::Pair) return Json::array({toJson(value.x), toJson(value.y)});
  return sort == Sort::Number ? toJson(value.x) : toJson(value);
}

Motion::Motion(const Field& field, Sort sort, const Reader& reader) {
  if (!field) return;
  if (field.isObject()) {
    readStack(field, sort, reader);
  } else if (field.isList() && sort != Sort::Number) {
    readList(field, sort, reader);
  } else if (field.isText() && sort == Sort::Color) {
    constant_ = image::readColor(field);
  } else if (field.isText() && sort == Sort::Point) {
    layers_.push_back({[field, name = field.text()](Vec3 /*under*/, const Now& now) {
      if (now.things == nullptr) field.fail("must be three numbers here, not the name of a thing");
      return now.things->middleOf(name, field);
    }});
  } else if (field.isText()) {
    layers_.push_back(formulaLayer(field, sort, reader));
  } else if (sort == Sort::Point) {
    field.fail("must be [x, y, z], the name of a thing, or a motion");
  } else {
    constant_ = Vec3(field.number());
  }
}

void Motion::readList(const Field& field, Sort sort, const Reader& reader) {
  std::array<Motion, 3> parts;
  std::vector<double> breaks;
  const std::vector<Field> items = field.items(lengthOf(sort), lengthOf(sort));
  for (int axis = 0; axis < std::ssize(items); ++axis) {
    parts[axis] = Motion(items[axis], Sort::Number, {reader.clock, reader.dice[axis]});
    std::ranges::copy(parts[axis].breaksS(), std::back_inserter(breaks));
  }
  const auto apply = [parts](Vec3 under, const Now& now) {
    return Vec3(parts[0].number(now, under.x), parts[1].number(now, under.y), parts[2].number(now, under.z));
  };
  if (std::ranges::all_of(std::span(parts).first(items.size()),
                          [](const Motion& part) { return part.constant_ && !part.changes(); })) {
    constant_ = apply({}, {});
  } else {
    layers_.push_back({apply, std::move(breaks)});
  }
}

void Motion::readStack(const Field& field, Sort sort, const Reader& reader) {
  field.allowOnly("base keys moves offset rates wander pulses formula repeat");
  *this = Motion(field["base"], sort, reader);
  const Sort amount = sort == Sort::Point ? Sort::Triple : sort;
  if (field["keys"]) layers_.push_back(keysLayer(field["keys"], sort, reader));
  if (field["moves"]) layers_.push_back(movesLayer(field["moves"], sort, amount, reader));
  if (const Motion offset = motionIn(field, "offset", amount, reader);
      offset && !offset.changes() && constant_ && !changes()) {
    *constant_ += offset.at({});
  } else if (offset) {
    layers_.push_back({[offset](Vec3 under, const Now& now) { return under + offset.at(now); }, offset.breaksS()});
  }
  for (const auto& [key, read] : {std::pair("rates", &rateLayer), {"wander", &wanderLayer}, {"pulses", &pulseLayer}}) {
    for (const Field& one : field[key].oneOrMore())
      layers_.push_back(read(one, amount, {reader.clock, reader.dice[layers_.size()]}));
  }
  if (field["formula"]) layers_.push_back(formulaLayer(field["formula"], sort, reader));
  if (field["repeat"]) repeat(field["repeat"], reader.clock);
}

void Motion::repeat(const Field& field, const Clock& clock) {
  field.allowOnly("at every times bounce");
  const Repeat repeat = readRepeat(field, clock);
  const Motion once = std::exchange(*this, {});
  layers_.push_back({[=](Vec3 under, const Now& now) { return once.at(now.at(repeat.timeAt(now.timeS)), under); },
                     repeat.echoesOf(once.breaksS(), clock.lengthS())});
}

Vec3 Motion::at(const Now& now, Vec3 own) const {
  Vec3 value = constant_.value_or(own);
  for (const Layer& layer : layers_) value = layer.apply(value, now);
  return value;
}

std::vector<double> Motion::breaksS() const {
  std::vector<double> all;
  for (const Layer& layer : layers_) all.insert(all.end(), layer.breaksS.begin(), layer.breaksS.end());
  return all;
}

}  // namespace backlot::film
