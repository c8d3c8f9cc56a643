# Builds libarbiter and the designer's commands, for systems that `./dev` does not run on. See
# docs/connect/embedding.md.

cmake_minimum_required(VERSION 3.24)
file(STRINGS services/runtime/version.h version REGEX "kVersion =")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(libarbiter VERSION ${version} LANGUAGES C CXX)

option(ARBITER_COMMANDS "Build the designer's commands" ON)
option(ARBITER_CLIENT "Build the C++ client too, with its local transport" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Protocol Buffers' layouts depend on NDEBUG, so this must match how it was built.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(cmake/bazel_sources.cmake)
include(cmake/dependencies.cmake)
include(cmake/generated.cmake)

# Adds a library of the sources that Bazel's `package` needs, and that no earlier call has taken.
function(add_from_bazel name package)
  arbiter_sources_of(${package} sources libraries)
  add_library(${name} OBJECT ${sources} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}" "${generated}")
  target_link_libraries(${name} PUBLIC arbiter_abseil protobuf::libprotobuf ${libraries})
  target_include_directories(${name} SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}")
  # The same command must give the same numbers on every processor.
  target_compile_options(${name} PRIVATE
    $<IF:$<BOOL:${MSVC}>,/fp:precise /bigobj /utf-8 /Zc:preprocessor,-ffp-contract=off>)
  target_compile_definitions(${name} PRIVATE ARBITER_EXPORTS NOMINMAX PICOJSON_USE_INT64)
endfunction()

add_from_bazel(arbiter_objects embed ${messages} "${zones}")

add_library(arbiter_static STATIC)
add_library(libarbiter::static ALIAS arbiter_static)
target_link_libraries(arbiter_static PRIVATE arbiter_objects)
target_include_directories(arbiter_static INTERFACE embed)

add_library(arbiter SHARED)
add_library(libarbiter::shared ALIAS arbiter)
target_link_libraries(arbiter PRIVATE arbiter_objects)
target_include_directories(arbiter INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/embed>")
set_target_properties(arbiter PROPERTIES EXPORT_NAME shared PUBLIC_HEADER embed/arbiter.h)
if(APPLE)
  target_link_options(arbiter PRIVATE "LINKER:-exported_symbol,_arbiter_*")
elseif(NOT WIN32)
  target_link_options(arbiter PRIVATE
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/embed/exports.map,-z,nodelete")
endif()

install(TARGETS arbiter EXPORT libarbiter LIBRARY DESTINATION lib PUBLIC_HEADER DESTINATION include INCLUDES DESTINATION include)
install(EXPORT libarbiter FILE libarbiter-config.cmake NAMESPACE libarbiter:: DESTINATION lib/cmake/libarbiter)
set(VERSION ${PROJECT_VERSION})
configure_file(embed/libarbiter.pc.in libarbiter.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/libarbiter.pc" DESTINATION lib/pkgconfig)

if(ARBITER_COMMANDS)
  add_from_bazel(arbiter_command_objects cli/designer/main "${descriptors}")
  target_include_directories(arbiter_command_objects SYSTEM PRIVATE "${PICOJSON_INCLUDE_DIR}")
  target_link_libraries(arbiter_command_objects PUBLIC arbiter_objects CLI11::CLI11)
  add_executable(arbiter_commands)
  target_link_libraries(arbiter_commands PRIVATE arbiter_command_objects arbiter_static)
  set_target_properties(arbiter_commands PROPERTIES OUTPUT_NAME arbiter RUNTIME_OUTPUT_DIRECTORY bin)
  install(TARGETS arbiter_commands)
endif()

if(ARBITER_CLIENT)
  add_subdirectory(clients/cpp)
endif()
