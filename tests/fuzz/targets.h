// Fuzz targets for what reaches the services as bytes. None may crash or hang, whatever its input.

#ifndef ARBITER_TESTS_FUZZ_TARGETS_H_
#define ARBITER_TESTS_FUZZ_TARGETS_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter::test {

// Each returns whether the input got as far as the rules.

// The input is a world's stored records, each a frame whose field number says what it is.
bool FuzzRecords(std::string_view input);
// The input is an Archive, which is imported.
bool FuzzImport(std::string_view input);
// The input is a letter for the caller's role, and SessionRequests as frames, in binary or JSON.
bool FuzzSession(std::string_view input);
// The input is calls of the library's C header, as frames. Each starts with a letter for the call.
bool FuzzLibrary(std::string_view input);

// Valid inputs. They are made by playing, so that they follow the formats.
std::vector<std::string> RecordSeeds();
std::vector<std::string> ImportSeeds();
std::vector<std::string> SessionSeeds();
std::vector<std::string> LibrarySeeds();

struct FuzzTarget {
  std::string_view name;
  bool (*run)(std::string_view);
  std::vector<std::string> (*seeds)();
};

inline constexpr auto kFuzzTargets = std::to_array<FuzzTarget>({
    {"records", FuzzRecords, RecordSeeds},
    {"import", FuzzImport, ImportSeeds},
    {"session", FuzzSession, SessionSeeds},
    {"library", FuzzLibrary, LibrarySeeds},
});

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_FUZZ_TARGETS_H_
