#include "reel/process.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

namespace backlot::reel {

Process::Process(const Names& arguments) : output_(std::tmpfile(), std::fclose) {
  // A socket and not a pipe, so that writing to a program that has gone is an error and not a signal.
  std::array<int, 2> ends{};
  if (!output_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&files, fileno(output_.get()), stream);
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
  kill(id_, SIGKILL);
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

}  // namespace backlot::reel
