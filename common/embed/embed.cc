// Writes files as C++, for the build.
//
//   embed bytes FILE OUTPUT       The file, as a string_view literal.
//   embed zones TZDATA_ZI OUTPUT  kZoneFiles: the compiled file of each time zone that is listed,
//   under
//                                 each of its names. Those files lie beside the list.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>

namespace {

bool WriteLiteral(const std::filesystem::path& path, std::ostream& out) {
  constexpr int kBytesInALine = 64;
  std::ifstream file(path, std::ios::binary);
  if (!file) std::cerr << "cannot read " << path << "\n";
  out << '"' << std::oct;
  int count = 0;
  for (char byte = 0; file.get(byte);) {
    out << '\\' << int{static_cast<unsigned char>(byte)};
    if (++count % kBytesInALine == 0) out << "\"\n\"";
  }
  out << std::dec << "\"sv";
  return count > 0;
}

bool WriteZones(const std::filesystem::path& list, std::ostream& out) {
  std::map<std::string, std::string> zone_of_name;
  std::map<std::string, size_t> numbers;
  std::ifstream lines(list);
  for (std::string line; std::getline(lines, line);) {
    std::string kind;
    std::string zone;
    std::string alias;
    std::istringstream(line) >> kind >> zone >> alias;
    if (kind == "L") zone_of_name[alias] = zone;
    if (kind != "Z") continue;
    zone_of_name[zone] = zone;
    out << "constexpr std::string_view kZone" << numbers.emplace(zone, numbers.size()).first->second
        << " = ";
    if (!WriteLiteral(std::filesystem::canonical(list).parent_path() / zone, out)) return false;
    out << ";\n";
  }
  out << "constexpr auto kZoneFiles = std::to_array<ZoneFile>({\n";
  for (const auto& [name, zone] : zone_of_name)
    out << "{\"" << name << "\", kZone" << numbers.at(zone) << "},\n";
  out << "});\n";
  return !numbers.empty();
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): it fails the build.
int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ofstream out(argv[3]);
  const bool written =
      (std::string_view(argv[1]) == "zones" ? WriteZones : WriteLiteral)(argv[2], out);
  return written && out.flush() ? 0 : 1;
}
