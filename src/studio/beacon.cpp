#include "studio/beacon.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/hash.h"

namespace backlot::studio {
namespace {

bool isOwnUser(int peer) {
  ucred who{};
  socklen_t size = sizeof(who);
  return getsockopt(peer, SOL_SOCKET, SO_PEERCRED, &who, &size) == 0 && who.uid == getuid();
}

}  // namespace

Beacon::Beacon(const std::string& name) : socket_(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0)) {
  sockaddr_un place{.sun_family = AF_UNIX};
  ("backlot-studio-" + digestOf(name + std::to_string(getuid()))).copy(place.sun_path + 1, sizeof(place.sun_path) - 1);
  const auto* address = reinterpret_cast<const sockaddr*>(&place);
  if (bind(socket_, address, sizeof(place)) == 0 && listen(socket_, 8) == 0) return;
  const timeval patience{.tv_sec = 3};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  if (connect(socket_, address, sizeof(place)) != 0 || !isOwnUser(socket_)) return;
  std::string told(256, '\0');
  if (const ssize_t size = read(socket_, told.data(), told.size()); size > 0) other_ = told.substr(0, size);
}

Beacon::~Beacon() {
  shutdown(socket_, SHUT_RDWR);
  if (thread_.joinable()) thread_.join();
  close(socket_);
}

void Beacon::tell(std::string address) {
  thread_ = std::thread([this, address = std::move(address)] {
    for (int peer = 0; (peer = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(peer)) {
      if (isOwnUser(peer)) send(peer, address.data(), address.size(), MSG_NOSIGNAL);
    }
  });
}

}  // namespace backlot::studio
