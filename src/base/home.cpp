#include "base/home.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>

#include <memory>

#include "base/environment.h"
#include "base/error.h"
#include "base/hash.h"

namespace backlot {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRunningProgram = "/proc/self/exe";

Path folderOfTheCode() { return fs::weakly_canonical(codeFile()).parent_path(); }

}  // namespace

const Path& codeFile() {
  static const Path kFile = [] {
    Dl_info symbol{};
    void* loaded = nullptr;
    dladdr1(reinterpret_cast<void*>(&folderOfTheCode), &symbol, &loaded, RTLD_DL_LINKMAP);
    const std::string name = static_cast<const link_map*>(loaded)->l_name;  // Empty for the program itself.
    return name.empty() ? Path(kRunningProgram) : fs::absolute(name);
  }();
  return kFile;
}

Path programFile() {
  return codeFile() == kRunningProgram ? fs::read_symlink(kRunningProgram)
                                       : folderOfTheCode().parent_path() / "bin" / "backlot";
}

const Path& homeFolder() {
  static const Path kFolder = [] {
    const Path installed = programFile().parent_path().parent_path() / "share" / "backlot";
    std::error_code ignored;
    return fs::is_directory(installed / "library", ignored) ? installed : Path(BACKLOT_CHECKOUT);
  }();
  return kFolder;
}

Path userCacheFolder() {
  return Path(environmentVariable("XDG_CACHE_HOME", environmentVariable("HOME") + "/.cache")) / "backlot";
}

const std::string& buildDigest() {
  // It is mapped, since a build for debugging can be larger than a file that `readFile` takes.
  static const std::string kDigest = [] {
    const std::unique_ptr<GMappedFile, void (*)(GMappedFile*)> code(
        g_mapped_file_new(codeFile().c_str(), FALSE, nullptr), g_mapped_file_unref);
    if (!code) throw Error("file.unreadable", codeFile().string() + ": cannot be read");
    return digestOf({g_mapped_file_get_contents(code.get()), g_mapped_file_get_length(code.get())});
  }();
  return kDigest;
}

}  // namespace backlot
