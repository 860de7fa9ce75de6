#include "studio/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <random>

#include "base/fence.h"
#include "base/hash.h"
#include "base/home.h"
#include "studio/beacon.h"
#include "studio/door.h"
#include "tools/envelope.h"
#include "tools/pictures.h"

namespace backlot::studio {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kLoopback = "127.0.0.1";
const Path kPage = homeFolder() / "studio" / "dist";

std::string newToken() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

/// Through a provider, which the library does not spend time compressing.
void send(Response& response, std::string bytes, const char* type) {
  const auto body = std::make_shared<std::string>(std::move(bytes));
  if (body->empty()) return;
  response.set_content_provider(body->size(), type, [body](size_t offset, size_t length, httplib::DataSink& sink) {
    return offset < body->size() && sink.write(body->data() + offset, std::min(length, body->size() - offset));
  });
}

void send(Response& response, const Json& json) { send(response, tools::lineOf(json), "application/json"); }

void sendFile(Response& response, const Path& path, bool isOurs) {
  static const std::map<std::string, const char*> kOurs{{"html", "text/html; charset=utf-8"},
                                                        {"js", "text/javascript; charset=utf-8"},
                                                        {"css", "text/css; charset=utf-8"},
                                                        {"svg", "image/svg+xml"}};
  static const std::map<std::string, const char*> kShown{
      {"png", "image/png"}, {"mp4", "video/mp4"}, {"pdf", "application/pdf"}};
  if (!isInside(path, isOurs ? kPage : ".")) throw Error("file.outside", path.string() + ": is outside the project");
  // Whatever else a project holds is only ever a download, so it can never run as this page.
  const auto& types = isOurs ? kOurs : kShown;
  const auto type = types.find(tools::extensionOf(path));
  send(response, readFile(path), type == types.end() ? "application/octet-stream" : type->second);
}

/// The status and the reason, for a request that is not from the page that was given the address.
std::optional<std::pair<int, Error>> objectionTo(const Request& request, int port, const std::string& token) {
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  if (host != kLoopback + suffix && host != "localhost" + suffix)
    return {{403, {"studio.host", "Studio answers only at its own address"}}};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return {{403, {"studio.origin", "Studio answers only its own page"}}};
  // Compared by their digests, so that the time taken tells nothing of the token.
  if (digestOf(request.path.substr(0, token.size() + 1)) != digestOf("/" + token))
    return {{403, {"studio.token", "open the whole address that `backlot studio` printed"}}};
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    return {{411, {"studio.length", "a request must be plain, and state its length"}}};
  if (std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) > kMostUploadBytes)
    return {{413, {"studio.too_large", fmt::format("an upload can be at most {} MiB", kMostUploadBytes >> 20U)}}};
  return std::nullopt;
}

Json argumentsOf(const Request& request) {
  return request.body.empty() ? Json::object() : parseJson(request.body, "the arguments");
}

void addRoutes(httplib::Server& server, Door& door, const std::string& root) {
  const auto guarded = [](auto handle) {
    return [handle](const Request& request, Response& response) {
      try {
        handle(request.matches[1].str(), request, response);
      } catch (const std::exception&) {
        const Error error = tools::currentError();
        static const std::map<std::string, int> kStatuses{
            {"file.outside", 403}, {"project.read_only", 403}, {"tool.not_found", 404}, {"internal", 500}};
        // A view that is refused is an answer, as a tool's is.
        const int usual = request.method == "POST" ? 200 : 404;
        response.status = kStatuses.contains(error.code()) ? kStatuses.at(error.code()) : usual;
        send(response, tools::envelopeOf(error));
      }
    };
  };
  using Name = const std::string&;
  server.Post(root + "/api/tools/(\\w+)", guarded([&](Name tool, const Request& in, Response& out) {
                send(out, door.call(tool, argumentsOf(in)));
              }));
  server.Post(root + "/api/jobs/(\\w+)", guarded([&](Name tool, const Request& in, Response& out) {
                send(out, {{"ok", true}, {"data", door.startJob(tool, argumentsOf(in))}});
              }));
  server.Delete(root + "/api/jobs/(\\d{1,9})",
                guarded([&](Name id, const Request&, Response&) { door.cancelJob(std::stoi(id)); }));
  server.Post(root + "/api/views/(\\w+)", guarded([&](Name view, const Request& in, Response& out) {
                const Field turn = in.has_param("turn") ? Field::parse(in.get_param_value("turn"), "turn") : Field();
                send(out, door.view(view, in.get_param_value("lane"), turn, {argumentsOf(in), view}).sealed(),
                     "application/octet-stream");
              }));
  server.Get(root + "/api/(news)", guarded([&](Name, const Request& in, Response& out) {
               send(out, door.news(in.get_param_value("since")));
             }));
  server.Put(root + "/api/uploads/(.+)", guarded([](Name name, const Request& in, Response& out) {
               send(out, {{"ok", true}, {"data", {{"path", Door::upload(name, in.body)}}}});
             }));
  server.Get(root + "/files/(.+)",
             guarded([](Name path, const Request&, Response& out) { sendFile(out, path, false); }));
  server.Get(root + "/([\\w.]*)", guarded([](Name name, const Request&, Response& out) {
               sendFile(out, kPage / (name.empty() ? "index.html" : name), true);
             }));
  server.Get(root, [root](const Request&, Response& out) { out.set_redirect(root + "/"); });
}

int bind(httplib::Server& server, int port) {
  // The library's own default would let two servers share a port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  const int bound = port == 0 ? server.bind_to_any_port(kLoopback) : (server.bind_to_port(kLoopback, port) ? port : -1);
  if (bound < 0)
    throw Error("studio.port_taken", fmt::format("port {} is taken or not allowed; try `backlot studio --port {}`",
                                                 port, port < 1024 || port == 65535 ? Options().port : port + 1));
  return bound;
}

}  // namespace

void serve(const Options& options, const std::function<void(const std::string&, bool)>& announce) {
  constexpr size_t kThreads = 32;
  project::Project(".").requireExists();
  Beacon beacon(fmt::format("{} {}", std::filesystem::current_path().string(), options.isReadOnly));
  if (beacon.other()) return announce(*beacon.other(), true);
  if (!std::filesystem::exists(kPage / "index.html"))
    throw Error("studio.not_built", kPage.string() + ": Studio's page has not been built; run `./dev build`");

  const Fence fence({".", project::libraryFolder(), homeFolder() / "schemas", kPage, codeFile()},
                    options.isReadOnly ? std::vector<Path>() : std::vector<Path>{"."});
  Door door(options.isReadOnly);
  httplib::Server server;
  server.set_tcp_nodelay(true).set_keep_alive_max_count(10'000).set_payload_max_length(kMostUploadBytes);
  const int port = bind(server, options.port);
  const std::string token = newToken();
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    const auto objection = objectionTo(request, port, token);
    if (!objection) return httplib::Server::HandlerResponse::Unhandled;
    response.status = objection->first;
    response.set_header("Connection", "close");
    send(response, tools::envelopeOf(objection->second));
    return httplib::Server::HandlerResponse::Handled;
  });
  addRoutes(server, door, "/" + token);
  const std::string address = fmt::format("http://{}:{}/{}/", kLoopback, port, token);
  beacon.tell(address);
  announce(address, false);
  server.listen_after_bind();
}

}  // namespace backlot::studio
