#include "base/process.h"

#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <utility>

namespace backlot {

Path findProgram(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> path(g_find_program_in_path(name.c_str()), g_free);
  return path ? path.get() : "";
}

Process::Process(const Names& arguments, const std::vector<int>& joined) : output_(std::tmpfile(), std::fclose) {
  // A socket and not a pipe, so that writing to a program that has gone is an error and not a signal.
  std::array<int, 2> ends{};
  if (!output_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&files, fileno(output_.get()), stream);
  for (const int stream : joined) posix_spawn_file_actions_adddup2(&files, ends[1], stream);
  std::vector<char*> list;
  for (const std::string& argument : arguments) list.push_back(const_cast<char*>(argument.c_str()));
  list.push_back(nullptr);
  const int failure = posix_spawnp(&id_, list.front(), &files, nullptr, list.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  input_ = ends[0];
  if (failure == 0) return;
  close(input_);
  throw std::system_error(failure, std::generic_category());
}

Process::~Process() {
  if (id_ == 0) return;
  stop();
  close(input_);
  waitpid(id_, nullptr, 0);
}

bool Process::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes.remove_prefix(sent < 0 ? 0 : sent);
  }
  return true;
}

std::optional<std::string> Process::read(std::chrono::milliseconds patience) const {
  constexpr size_t kMostBytes = 1 << 18;
  pollfd wanted{input_, POLLIN};
  int ready = -1;
  do {
    ready = poll(&wanted, 1, static_cast<int>(std::max<int64_t>(patience.count(), 0)));
  } while (ready < 0 && errno == EINTR);
  if (ready == 0) return std::nullopt;
  std::string bytes(kMostBytes, '\0');
  bytes.resize(std::max<ssize_t>(recv(input_, bytes.data(), bytes.size(), 0), 0));
  return bytes;
}

void Process::stop() const {
  if (id_ != 0) kill(id_, SIGKILL);  // To kill, 0 is every process of our own group.
}

Process::Result Process::finish() {
  constexpr size_t kMostBytes = 2000;
  close(input_);
  int status = -1;
  waitpid(std::exchange(id_, 0), &status, 0);
  std::string output(kMostBytes, '\0');
  std::rewind(output_.get());
  output.resize(std::fread(output.data(), 1, output.size(), output_.get()));
  return {status == 0, output};
}

}  // namespace backlot
