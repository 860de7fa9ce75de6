#include <unistd.h>

#include <iostream>

#include "app/command_line.h"

int main(int argc, char** argv) {
  return backlot::app::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr, isatty(STDERR_FILENO) != 0});
}
