cmake_minimum_required(VERSION 3.20)
project(Scout CXX)

find_package(Backlot 0.1 REQUIRED)
add_executable(scout scout.cpp)
target_link_libraries(scout PRIVATE Backlot::Backlot)
