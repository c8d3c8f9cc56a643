// Turns the text of a pack's files into a Pack.
//
//   Diagnostics diagnostics;
//   std::shared_ptr<const Pack> pack = LoadPack(files, "some-id", diagnostics);
//   if (pack == nullptr) std::cerr << diagnostics.ToString();

#ifndef ARBITER_ENGINE_COMPILER_PACK_LOAD_H_
#define ARBITER_ENGINE_COMPILER_PACK_LOAD_H_

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "arbiter/v1/pack_file.pb.h"
#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

using PackFiles = google::protobuf::RepeatedPtrField<v1::PackFile>;

inline constexpr size_t kMaxPackBytes = size_t{16} << 20U;
// A pack that is larger than this takes more than a moment to load.
inline constexpr size_t kLargePackBytes = size_t{256} << 10U;

struct Pack;
struct WrittenRules;
using Review = std::function<void(const WrittenRules&, Diagnostics&)>;

// Returns null if there is any error, having reported all that it can find. Otherwise calls
// `review`, if given, with the rules as they were written.
std::shared_ptr<const Pack> LoadPack(const PackFiles& files, std::string id,
                                     Diagnostics& diagnostics, const Review& review = nullptr);

// For a pack that was accepted before, perhaps by an earlier release: one from the store or from an
// export. It is spared the checks that report with Diagnostics::ErrorUnlessStored.
std::shared_ptr<const Pack> LoadStoredPack(const PackFiles& files, std::string id,
                                           Diagnostics& diagnostics);

// Whether a file's name marks it as a scenario, or as rules to merge.
bool IsScenarioPath(std::string_view path);
bool IsRulesPath(std::string_view path);

// The paths under which LoadPack will look for the files that `file` imports, and those of its
// tables.
std::vector<std::string> ListImports(const v1::PackFile& file);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_LOAD_H_
