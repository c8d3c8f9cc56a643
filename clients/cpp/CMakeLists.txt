# The client and the API's messages, built against your own Protocol Buffers and Abseil. A transport is
# built if its library is found. See docs/connect/client-cpp.md.

cmake_minimum_required(VERSION 3.22)
project(Arbiter LANGUAGES CXX)

include(GNUInstallDirs)

find_package(absl CONFIG REQUIRED)
find_package(Protobuf CONFIG REQUIRED)
find_package(gRPC CONFIG QUIET)
find_package(CURL 8.16 QUIET)
if(NOT TARGET libarbiter::static)
  find_package(libarbiter CONFIG QUIET)
endif()

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")

function(add_part name)
  add_library(arbiter_${name} STATIC ${ARGN})
  add_library(Arbiter::${name} ALIAS arbiter_${name})
  set_target_properties(arbiter_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  install(TARGETS arbiter_${name} EXPORT ArbiterTargets)
  message(STATUS "Building Arbiter::${name}")
endfunction()

file(GLOB protos CONFIGURE_DEPENDS "${root}/protos/arbiter/v1/*.proto")
file(GLOB sources CONFIGURE_DEPENDS *.cc)
# The blocking client is for Arbiter's own tools, and needs generated stubs.
list(FILTER sources EXCLUDE REGEX "/(client|batcher|grpc_transport)\\.cc$")

add_part(core ${sources} "${root}/protocol/compact_events.cc" "${root}/protocol/entity_events.cc")
target_compile_features(arbiter_core PUBLIC cxx_std_20)
target_include_directories(arbiter_core PUBLIC
  "$<BUILD_INTERFACE:${root}>"
  "$<BUILD_INTERFACE:${generated}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(arbiter_core
  PUBLIC absl::any_invocable absl::function_ref absl::statusor protobuf::libprotobuf
  PRIVATE absl::random_random absl::strings)

target_precompile_headers(arbiter_core PRIVATE
  <google/protobuf/duration.pb.h>
  <google/protobuf/generated_message_tctable_impl.h>
  <google/protobuf/map_field.h>
  <google/protobuf/wire_format.h>)

protobuf_generate(
  OUT_VAR messages
  PROTOS ${protos}
  IMPORT_DIRS "${root}/protos"
  PROTOC_OUT_DIR "${generated}")
target_sources(arbiter_core PRIVATE ${messages})
# Generated files reuse each other's private names.
set_source_files_properties(${messages} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(gRPC_FOUND)
  add_part(client batcher.cc grpc_transport.cc)
  target_link_libraries(arbiter_client PUBLIC arbiter_core PRIVATE absl::strings gRPC::grpc++)
endif()

if(CURL_FOUND)
  add_part(websocket websocket/websocket.cc)
  target_link_libraries(arbiter_websocket PUBLIC arbiter_core PRIVATE absl::strings CURL::libcurl)
endif()

if(libarbiter_FOUND OR TARGET libarbiter::static)
  add_part(local local/local_backend.cc)
  target_link_libraries(arbiter_local PUBLIC arbiter_core PRIVATE
    $<IF:$<BOOL:${libarbiter_FOUND}>,libarbiter::shared,$<BUILD_INTERFACE:libarbiter::static>>)
endif()

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Arbiter")
file(GLOB headers *.h)
list(FILTER headers EXCLUDE REGEX "/client\\.h$")
install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/clients/cpp")
install(FILES websocket/websocket.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/clients/cpp/websocket")
install(FILES local/local_backend.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/clients/cpp/local")
install(DIRECTORY "${generated}/" TYPE INCLUDE FILES_MATCHING PATTERN "*.h")
install(EXPORT ArbiterTargets NAMESPACE Arbiter:: DESTINATION "${package}")
configure_file(ArbiterConfig.cmake ArbiterConfig.cmake @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/ArbiterConfig.cmake" DESTINATION "${package}")
