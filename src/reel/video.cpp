#include "reel/video.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/hash.h"
#include "base/process.h"

namespace backlot::reel {
namespace {

namespace fs = std::filesystem;

void add(Names& arguments, const Names& more) { arguments.insert(arguments.end(), more.begin(), more.end()); }

/// So that no name is taken for an option or an address.
std::string urlOf(const Path& path) { return "file:" + fs::absolute(path).string(); }

/// Only plain sound files, since a playlist could name any other file.
Names inputOf(const film::Track& track) {
  return {"-protocol_whitelist", "file", "-format_whitelist", "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska", "-i",
          urlOf(track.file)};
}

std::string ffmpegsName() { return environmentVariable("BACKLOT_FFMPEG", "ffmpeg"); }

/// `feed` writes its input.
Process::Result ffmpeg(const Names& arguments, const std::function<void(const Process&)>& feed = {}) {
  Names all{ffmpegsName(), "-v", "error", "-nostdin", "-y"};
  add(all, arguments);
  std::optional<Process> process;
  try {
    process.emplace(all);
  } catch (const std::system_error& error) {
    throw Error("film.no_ffmpeg", fmt::format("an MP4 needs ffmpeg, and \"{}\" cannot be run: {}. Install it (apt "
                                              "install ffmpeg), or render frames into a folder",
                                              all.front(), error.code().message()));
  }
  if (feed) feed(*process);
  return process->finish();
}

std::string lineOf(const std::string& output) { return output.substr(0, output.find('\n')); }

/// ffmpeg 5 only complains, and ends well, when the disk fills as it closes a file.
bool isWhole(const Path& video) {
  const Process::Result read =
      ffmpeg({"-f", "mp4", "-i", urlOf(video), "-map", "0:v", "-c", "copy", "-f", "null", "-"});
  return read.succeeded && read.output.empty();
}

/// Each track is cut, faded and put in its place. Their sum is cut to the video, with silence where it falls short.
std::string mixOf(const std::vector<film::Track>& tracks, film::Span span) {
  constexpr int kRate = 48'000;
  std::string graph;
  std::string labels;
  for (size_t i = 0; i < tracks.size(); ++i) {
    const film::Track& track = tracks[i];
    graph += fmt::format(
        "[{}:a:0]aformat=sample_fmts=fltp:sample_rates={}:channel_layouts=stereo,asetpts=N/SR/TB,atrim=start={:.6f}",
        i + 1, kRate, track.skipS);
    graph += fmt::format(":duration={:.6f}", std::max(track.seconds, 1e-4));
    graph += fmt::format(",asetpts=N/SR/TB,volume={:.3f}dB", track.gainDb);
    if (track.fadeInS > 0) graph += fmt::format(",afade=t=in:d={:.6f}", track.fadeInS);
    if (track.fadeOutS > 0)
      graph +=
          fmt::format(",afade=t=out:st={:.6f}:d={:.6f}", std::max(track.seconds - track.fadeOutS, 0.0), track.fadeOutS);
    const long lateBy = std::lround((track.atS - span.atS) * kRate);
    graph += lateBy >= 0 ? fmt::format(",adelay={}S:all=1", lateBy) : fmt::format(",atrim=start_sample={}", -lateBy);
    graph += fmt::format(",asetpts=N/SR/TB,apad=whole_dur={0:.6f},atrim=duration={0:.6f}[a{1}];", span.seconds(), i);
    labels += fmt::format("[a{}]", i);
  }
  return graph + fmt::format("{}amix=inputs={}:normalize=0[mix]", labels, tracks.size());
}

Names pictureArguments(Grade grade) {
  constexpr int kRowsToShare = 540;
  const std::string size = grade == Grade::Share ? fmt::format("w=-2:h='min(ih,{})':", kRowsToShare) : "";
  const auto [quality, preset] = std::array{std::pair("22", "superfast"), std::pair("15", "slow"),
                                            std::pair("26", "slow")}[static_cast<size_t>(grade)];
  return {"-map",
          "0:v",
          "-vf",
          "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=" + size +
              "out_color_matrix=bt709:out_range=tv:flags=lanczos+accurate_rnd,format=yuv420p,setsar=1,"
              "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709",
          "-c:v",
          "libx264",
          "-crf",
          quality,
          "-preset",
          preset,
          "-color_range",
          "tv",
          "-colorspace",
          "bt709",
          "-color_primaries",
          "bt709",
          "-color_trc",
          "bt709"};
}

/// Hidden files beside a video while it is written. Their names do not change, so a later run clears what a killed one
/// has left; and a lock on the folder makes two writers take turns.
class Drafts {
 public:
  explicit Drafts(const Path& path) {
    const Path folder = fs::absolute(path).parent_path();
    fs::create_directories(folder);
    const std::string stem = ".backlot-" + digestOf(path.filename().string());
    std::tie(video, subtitles) = std::pair(folder / (stem + ".draft"), folder / (stem + ".text.draft"));
    lock_ = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    flock(lock_, LOCK_EX);
    clear();
  }
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() {
    clear();
    close(lock_);
  }

  Path video;
  Path subtitles;

 private:
  void clear() const {
    std::error_code ignored;
    for (const Path* path : {&video, &subtitles}) fs::remove(*path, ignored);
  }

  int lock_ = -1;
};

}  // namespace

Path findFfmpeg() { return findProgram(ffmpegsName()); }

void requireFfmpeg(const std::vector<film::Track>& tracks) {
  const Process::Result encoder = ffmpeg({"-h", "encoder=libx264"});
  if (!encoder.succeeded || encoder.output.find("Encoder libx264") == std::string::npos)
    throw Error("film.no_ffmpeg",
                "this ffmpeg cannot write H.264; install one that has libx264, or render frames into a folder");
  for (const film::Track& track : tracks) {
    Names arguments = inputOf(track);
    add(arguments, {"-map", "0:a:0", "-t", "0.1", "-f", "null", "-"});
    if (const Process::Result result = ffmpeg(arguments); !result.succeeded) {
      throw Error("film.bad_audio",
                  fmt::format("{}: has no sound that can be read; use WAV, AIFF, FLAC, Ogg, MP3 or AAC ({})",
                              track.file.lexically_normal().string(), lineOf(result.output)));
    }
  }
}

void writeVideo(const Path& path, const Video& video, const film::Timeline& timeline, const Progress& progress) {
  const Drafts drafts(path);
  Names arguments{"-f",   "image2pipe", "-framerate", fmt::format("{}/{}", timeline.frames, timeline.seconds),
                  "-c:v", "png",        "-i",         "pipe:0"};
  for (const film::Track& track : video.tracks) add(arguments, inputOf(track));
  if (!video.subtitles.empty()) {
    writeFile(drafts.subtitles, video.subtitles);
    add(arguments, {"-f", "srt", "-i", urlOf(drafts.subtitles)});
  }
  add(arguments, pictureArguments(video.grade));
  if (!video.tracks.empty()) {
    const film::Span span{timeline.timeOf(video.first), timeline.timeOf(video.first + video.count)};
    add(arguments, {"-filter_complex", mixOf(video.tracks, span), "-map", "[mix]", "-c:a", "aac", "-b:a",
                    video.grade == Grade::Share ? "128k" : "256k"});
  }
  if (!video.subtitles.empty())
    add(arguments, {"-map", fmt::format("{}:s", video.tracks.size() + 1), "-c:s", "mov_text"});
  add(arguments, {"-map_metadata", "-1", "-movflags", "+faststart", "-f", "mp4", urlOf(drafts.video)});

  int sent = 0;
  const Process::Result result = ffmpeg(arguments, [&](const Process& process) {
    for (; sent < video.count && process.write(video.pngOf(video.first + sent)); ++sent)
      progress("Encoding", ratio(sent, video.count));
  });
  if (!result.succeeded || sent < video.count || (!result.output.empty() && !isWhole(drafts.video))) {
    throw Error("film.not_encoded",
                fmt::format("{}: ffmpeg could not write it: {}. The frames are kept, and will not be drawn again",
                            path.string(), lineOf(result.output)));
  }
  fs::rename(drafts.video, path);
}

}  // namespace backlot::reel
