# Defines Arbiter::core, and those of Arbiter::client, Arbiter::websocket and Arbiter::local that were built.

include(CMakeFindDependencyMacro)

find_dependency(absl CONFIG)
find_dependency(Protobuf CONFIG)
if("@gRPC_FOUND@")
  find_dependency(gRPC CONFIG)
endif()
if("@CURL_FOUND@")
  find_dependency(CURL)
endif()
if("@libarbiter_FOUND@")
  find_dependency(libarbiter CONFIG)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ArbiterTargets.cmake")
