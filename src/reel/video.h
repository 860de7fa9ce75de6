// Frames, sound and subtitles as an MP4, through ffmpeg.
#pragma once

#include "base/progress.h"
#include "film/timeline.h"

namespace backlot::reel {

/// The one that `BACKLOT_FFMPEG` names, or else the first on PATH. Empty when there is none.
Path findFfmpeg();

/// An Error unless ffmpeg is there with H.264, and can read each track.
void requireFfmpeg(const std::vector<film::Track>& tracks);

enum class Grade { Draft, Master, Share };

struct Video {
  Grade grade = Grade::Draft;
  int first = 0;  ///< Of the film's frames.
  int count = 0;
  std::function<std::string(int frame)> pngOf;
  std::vector<film::Track> tracks;
  std::string subtitles;  ///< As SubRip, timed from the first frame.
};

/// H.264, tagged BT.709. A side that is odd gains a pixel. The file appears only once it is whole.
void writeVideo(const Path& path, const Video& video, const film::Timeline& timeline, const Progress& progress);

}  // namespace backlot::reel
