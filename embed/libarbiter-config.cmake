# Defines libarbiter::shared, for a program that includes <arbiter.h>.

if(NOT TARGET libarbiter::shared)
  get_filename_component(libarbiter_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(libarbiter::shared SHARED IMPORTED)
  set_target_properties(libarbiter::shared PROPERTIES
    IMPORTED_LOCATION "${libarbiter_PREFIX}/lib/libarbiter.so"
    INTERFACE_INCLUDE_DIRECTORIES "${libarbiter_PREFIX}/include")
endif()
