// The measures of a person by which a thing's sockets are placed.
#pragma once

namespace backlot::model {

constexpr float kStandOffM = 0.42F;  ///< From a thing to the feet of someone who stands at it.
constexpr float kPelvisM = 0.1F;     ///< Over a seat or a bed.

}  // namespace backlot::model
