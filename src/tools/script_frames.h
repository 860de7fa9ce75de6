// The pictures of a storyboard.
#pragma once

#include "script/storyboard.h"
#include "tools/script_sets.h"

namespace backlot::tools {

/// Gives the panel of each scene whose stage has a set its facts and its frames: the set's first shot and, when anyone
/// is there, a closer one. `arguments` may give a `style`, a `size` and `samples`. The answer is each scene's marks.
std::map<size_t, std::vector<set::Mark>> drawFrames(script::Storyboard& storyboard, const script::Breakdown& breakdown,
                                                    const std::vector<Stage>& stages, Context& context,
                                                    const Field& arguments);

}  // namespace backlot::tools
