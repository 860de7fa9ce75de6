#include "shader/variables.h"

#include <numeric>
#include <spirv/unified1/spirv.hpp>

namespace backlot::shader {

Pointer Variables::declare(const Values& start) {
  const Pointer pointer{coder_.nextValue(), static_cast<uint32_t>(start.size())};
  for (const Value value : start) {
    const Value home = coder_.fresh();
    coder_.assign(home, kCopy, value);
    known[home] = value;
  }
  return pointer;
}

Value Variables::valueIn(const Pointer& pointer, uint32_t index) {
  const Value home = pointer.first + index;
  if (pointer.isReadOnly) return home;
  const auto [value, isNew] = known.try_emplace(home);
  if (isNew) coder_.assign(value->second = coder_.fresh(), kCopy, home);
  return value->second;
}

Value Variables::indexOf(const Pointer& pointer, uint32_t part) {
  return coder_.apply(spv::OpIAdd, pointer.shift.value(), coder_.bits(pointer.offset + part));
}

Values Variables::load(const Pointer& pointer, uint32_t count) {
  Values whole(pointer.shift ? pointer.size : 0);
  for (uint32_t i = 0; i < whole.size(); ++i) {
    const auto value = known.find(pointer.first + i);
    whole[i] = value == known.end() ? pointer.first + i : value->second;
  }
  Values values(count);
  for (uint32_t i = 0; i < count; ++i) {
    values[i] = pointer.shift ? coder_.fresh() : valueIn(pointer, pointer.offset + i);
    if (pointer.shift) coder_.add({.kind = Step::kGather, .to = values[i], .a = indexOf(pointer, i), .list = whole});
  }
  return values;
}

void Variables::store(const Pointer& pointer, const Values& values) {
  Values homes(pointer.shift ? pointer.size : 0);
  std::iota(homes.begin(), homes.end(), pointer.first);
  for (uint32_t i = 0; i < values.size(); ++i) {
    if (pointer.shift) {
      coder_.add({.kind = Step::kScatter, .a = indexOf(pointer, i), .b = values[i], .c = lanes, .list = homes});
    } else {
      const Value home = pointer.first + pointer.offset + i;
      coder_.assign(home, spv::OpSelect, lanes, values[i], home);
      known[home] = values[i];
    }
  }
  if (pointer.shift) forget(pointer);
}

void Variables::forget(const Pointer& pointer) {
  known.erase(known.lower_bound(pointer.first), known.lower_bound(pointer.first + pointer.size));
}

}  // namespace backlot::shader
