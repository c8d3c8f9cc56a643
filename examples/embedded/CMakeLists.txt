cmake_minimum_required(VERSION 3.22)
project(Cast LANGUAGES C)

find_package(libarbiter CONFIG REQUIRED)
add_executable(cast cast.c)
target_link_libraries(cast PRIVATE libarbiter::shared)
