# Finds the outside libraries. Each that Bazel calls @environment//:NAME is the target arbiter_NAME.

function(arbiter_dependency name)
  add_library(arbiter_${name} INTERFACE)
  target_link_libraries(arbiter_${name} INTERFACE ${ARGN})
endfunction()

find_package(absl CONFIG REQUIRED)
arbiter_dependency(abseil
  absl::btree absl::check absl::cleanup absl::crc32c absl::flat_hash_map absl::log absl::log_initialize
  absl::random_random absl::status_builder absl::statusor absl::strings absl::synchronization absl::time)

find_package(Protobuf CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
arbiter_dependency(yaml yaml-cpp::yaml-cpp)

find_path(LZ4_INCLUDE_DIR lz4.h REQUIRED)
find_library(LZ4_LIBRARY NAMES lz4 liblz4 REQUIRED)
arbiter_dependency(lz4 "${LZ4_LIBRARY}")
target_include_directories(arbiter_lz4 SYSTEM INTERFACE "${LZ4_INCLUDE_DIR}")

find_path(BOOST_INCLUDE_DIR boost/hash2/sha2.hpp REQUIRED DOC "The headers of Boost 1.88 or later")
find_file(ARBITER_TIME_ZONES tzdata.zi PATH_SUFFIXES share/zoneinfo REQUIRED
  DOC "The list of time zones, with their compiled files beside it")

if(ARBITER_COMMANDS)
  find_package(CLI11 CONFIG REQUIRED)
  find_path(PICOJSON_INCLUDE_DIR picojson/picojson.h REQUIRED)
  find_package(ICU COMPONENTS uc REQUIRED)
  arbiter_dependency(icu ICU::uc)
  find_package(pugixml CONFIG REQUIRED)
  arbiter_dependency(xml pugixml::pugixml)
  find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
  find_library(ZIP_LIBRARY zip REQUIRED)
  arbiter_dependency(zip "${ZIP_LIBRARY}")
  target_include_directories(arbiter_zip SYSTEM INTERFACE "${ZIP_INCLUDE_DIR}")
endif()
