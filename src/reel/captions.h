// The words that go with a film's picture: its subtitles and its burn-ins.
#pragma once

#include "film/film.h"
#include "image/image.h"

namespace backlot::reel {

/// The lines that fall in the span, timed from its start, as SubRip. Empty when there are none.
std::string subtitlesOf(const film::Sequence& sequence, film::Span span);

/// `00:01:02:03`
std::string timecodeOf(int frame, const film::Timeline& timeline);

/// What a frame's burn-ins say, by BurnIn. Those that are not wanted are empty.
using Caption = std::array<std::string, film::kBurnIns.size()>;
Caption captionOf(film::Film& film, int frame, const std::vector<film::BurnIn>& wanted);

/// A PNG with the caption drawn on it.
std::string burnedIn(const std::string& png, const Caption& caption);

}  // namespace backlot::reel
