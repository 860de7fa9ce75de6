// Revision 2026-07-28 names itself in every request. The earlier ones begin with `initialize`.
#include "mcp/server.h"

#include <future>
#include <istream>

#include "mcp/toolbox.h"
#include "tools/envelope.h"

namespace backlot::mcp {
namespace {

constexpr const char* kModern = "2026-07-28";
const Names kEarlier{"2025-11-25", "2025-06-18"};
const std::string kMeta = "io.modelcontextprotocol/";
constexpr size_t kMostLineBytes = size_t{32} << 20U;

constexpr const char* kInstructions =
    "Backlot builds dressed, lit 3D sets from words or a screenplay, and renders stills and films of them. Start with "
    "list_project, then build_set or read_script. Look at your work with render_views or render_film_sheet. Change a "
    "set with edit_set (in words), add_piece or move_elements, and a film with animate_film or revise_film; "
    "read_document gives any document with its schema. Units are metres, seconds and degrees; Y is up and +Z is the "
    "front. Relative paths start at the project. Every edit can be undone; give `propose` to leave one for the person "
    "to accept in Studio. Read the warnings: nothing is dropped in silence. An answer with `more` was cut short, and "
    "read_more has the rest.";

struct Fault {
  enum Code {
    kParse = -32700,
    kRequest = -32600,
    kMethod = -32601,
    kParams = -32602,
    kInternal = -32603,
    kVersion = -32022
  };
  Code code;
  std::string message;
  Json data;
};

/// Null when it is absent, or `json` is no object.
Json memberOf(const Json& json, const std::string& key) { return json.is_object() ? json.value(key, Json()) : Json(); }
bool isAnId(const Json& id) { return id.is_string() || id.is_number_integer(); }

Json supportedVersions() {
  Json versions = kEarlier;
  versions.insert(versions.begin(), kModern);
  return versions;
}

class Server {
 public:
  Server(const Path& root, const std::string& version, std::ostream& out)
      : about_{{"name", "backlot"}, {"title", "Backlot"}, {"version", version}}, out_(out), toolbox_(root) {}

  void receive(const std::string& line) {
    Json id;
    try {
      const Json message = parseJson(line, "the message");
      const Json method = memberOf(message, "method");
      if (isAnId(memberOf(message, "id"))) id = message["id"];
      if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
      if (memberOf(message, "jsonrpc") != "2.0" || !method.is_string() || message.contains("id") == id.is_null())
        throw Fault{Fault::kRequest, "not a JSON-RPC 2.0 request or notification"};
      const Json params = memberOf(message, "params");
      if (!id.is_null()) answer(id, method, params);
      if (id.is_null() && method == "notifications/cancelled") cancel(memberOf(params, "requestId"));
    } catch (const Fault& fault) {
      refuse(id, fault);
    } catch (const Error& error) {
      refuse(id, {id.is_null() ? Fault::kParse : Fault::kInternal, error.what()});
    }
  }

  void refuse(const Json& id, const Fault& fault) {
    Json message{{"error", {{"code", fault.code}, {"message", fault.message}}}};
    if (!id.is_null()) message["id"] = id;
    if (!fault.data.is_null()) message["error"]["data"] = fault.data;
    const std::scoped_lock lock(mutex_);
    write(message);
  }

  /// A script that closes its end after its last request still gets the answers that come soon.
  void finish() { calls_.waitForAll(std::chrono::seconds(10)); }

 private:
  struct Request {
    Json id;
    Json meta;
    bool isModern = false;
  };

  /// With the lock held.
  void write(const Json& fields) {
    Json message{{"jsonrpc", "2.0"}};
    message.update(fields);
    out_ << tools::lineOf(message) << '\n' << std::flush;
  }

  [[nodiscard]] Json responseTo(const Request& request, Json result) const {
    if (request.isModern) result.update({{"resultType", "complete"}, {"_meta", {{kMeta + "serverInfo", about_}}}});
    return {{"id", request.id}, {"result", std::move(result)}};
  }

  [[nodiscard]] Request requestOf(const Json& id, const std::string& method, const Json& params) const {
    const Json meta = memberOf(params, "_meta");
    const Json version = memberOf(meta, kMeta + "protocolVersion");
    const bool isEarlier = version.is_null() || (version.is_string() && contains(kEarlier, version.get<std::string>()));
    if (method == "initialize" || (isEarlier && method != "server/discover" && (isInitialized_ || method == "ping")))
      return {id, meta};
    if (version.is_string() && !isEarlier && version != kModern)
      throw Fault{Fault::kVersion,
                  "Unsupported protocol version",
                  {{"supported", supportedVersions()}, {"requested", version}}};
    if (version != kModern || !memberOf(meta, kMeta + "clientCapabilities").is_object())
      throw Fault{Fault::kParams, "_meta needs " + kMeta + "protocolVersion " + kModern + " and " + kMeta +
                                      "clientCapabilities; an earlier revision begins with initialize"};
    return {id, meta, true};
  }

  Json initialize(const Json& params) {
    const Json wanted = memberOf(params, "protocolVersion");
    if (!wanted.is_string()) throw Fault{Fault::kParams, "protocolVersion is missing"};
    isInitialized_ = true;
    client_ = memberOf(params, "clientInfo");
    return {{"protocolVersion", contains(kEarlier, wanted.get<std::string>()) ? wanted : Json(kEarlier.front())},
            {"capabilities", {{"tools", Json::object()}}},
            {"serverInfo", about_},
            {"instructions", kInstructions}};
  }

  void answer(const Json& id, const std::string& method, const Json& params) {
    const Request request = requestOf(id, method, params);
    Json result = Json::object();
    if (method == "tools/call") return startCall(request, params);
    if (method == "initialize") {
      result = initialize(params);
    } else if (method == "server/discover") {
      result = {{"supportedVersions", supportedVersions()},
                {"capabilities", {{"tools", Json::object()}}},
                {"instructions", kInstructions}};
    } else if (method == "tools/list") {
      if (!memberOf(params, "cursor").is_null())
        throw Fault{Fault::kParams, "there is no such cursor: every tool is on the first page"};
      result["tools"] = Toolbox::listing();
    } else if (method != "ping" || request.isModern) {
      throw Fault{Fault::kMethod, "no method " + method};
    }
    if (request.isModern) result.update({{"ttlMs", 3'600'000}, {"cacheScope", "public"}});
    const std::scoped_lock lock(mutex_);
    write(responseTo(request, std::move(result)));
  }

  /// Its `progress` only ever rises, as the protocol asks, though the work has stages that each start from nothing.
  Progress reporting(const Request& request, const Progress& own) {
    using Clock = std::chrono::steady_clock;
    return [this, id = request.id, token = memberOf(request.meta, "progressToken"), own, stages = 0, told = -1.0F,
            last = 0.0F, next = Clock::time_point()](std::string_view stage, float done) mutable {
      own(stage, done);
      if (done < std::exchange(last, done)) ++stages;
      const float sum = static_cast<float>(stages) + done;
      if (!isAnId(token) || sum < told + 1e-3F || Clock::now() < next) return;
      std::tie(told, next) = std::pair(sum, Clock::now() + std::chrono::milliseconds(200));
      Json params{{"progressToken", token}, {"progress", toJson(sum)}, {"total", stages + 1}, {"message", stage}};
      const std::scoped_lock lock(mutex_);
      if (running_.contains(id)) write({{"method", "notifications/progress"}, {"params", std::move(params)}});
    };
  }

  void startCall(const Request& request, const Json& params) {
    const Json name = memberOf(params, "name");
    const tools::Tool* tool = name.is_string() ? Toolbox::find(name) : nullptr;
    if (tool == nullptr) throw Fault{Fault::kParams, "no tool " + tools::lineOf(name)};
    const Json arguments = memberOf(params, "arguments").is_null() ? Json::object() : params["arguments"];
    if (!arguments.is_object()) throw Fault{Fault::kParams, "arguments must be an object"};
    const Json client = memberOf(request.isModern ? memberOf(request.meta, kMeta + "clientInfo") : client_, "name");
    const std::string by = client.is_string() ? client.get<std::string>().substr(0, 60) : "an agent";

    // Calls run side by side, but each sees the edits that were asked for before it.
    const auto ended = std::make_shared<std::promise<void>>();
    const auto work = [this, request, tool, arguments, by, ended, earlier = lastEdit_](const Progress& own) {
      if (earlier.valid()) earlier.wait();
      Json response = responseTo(request, toolbox_.call(*tool, arguments, by, reporting(request, own)));
      const std::scoped_lock lock(mutex_);
      if (running_.erase(request.id) > 0) write(response);
      ended->set_value();
      return Json{{"ok", true}};
    };
    const std::scoped_lock lock(mutex_);
    if (running_.contains(request.id)) throw Fault{Fault::kRequest, "a request with that id is still running"};
    running_.emplace(request.id, calls_.start(name, work));
    if (tool->effect == tools::Effect::Edits || tool->effect == tools::Effect::Manages) lastEdit_ = ended->get_future();
  }

  void cancel(const Json& id) {
    const std::scoped_lock lock(mutex_);
    if (const auto call = running_.extract(id)) calls_.cancel(call.mapped());
  }

  Json about_;
  Json client_;
  bool isInitialized_ = false;
  std::ostream& out_;
  std::mutex mutex_;             ///< Of `out_` and `running_`.
  std::map<Json, int> running_;  ///< The job of each request that is still to be answered.
  std::shared_future<void> lastEdit_;
  Toolbox toolbox_;
  tools::Jobs calls_;
};

}  // namespace

void serve(const Path& root, const std::string& version, std::istream& in, std::ostream& out) {
  in.tie(nullptr);
  Server server(root, version, out);
  const auto buffer = std::make_unique_for_overwrite<std::array<char, kMostLineBytes>>();
  while (in.good()) {
    in.getline(buffer->data(), kMostLineBytes);
    if (in.fail() && !in.eof()) {
      in.clear();
      in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      server.refuse({}, {Fault::kRequest, "the message is longer than 32 MiB"});
    } else if (const std::string line(buffer->data()); line.find_first_not_of(" \t\r") != std::string::npos) {
      server.receive(line);
    }
  }
  server.finish();
}

}  // namespace backlot::mcp
