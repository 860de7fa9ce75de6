// The registry's parts, one for each file of tools.
#pragma once

#include "tools/tool.h"

namespace backlot::tools {

std::vector<Tool> buildingTools();
std::vector<Tool> setTools();
std::vector<Tool> editTools();
std::vector<Tool> scriptTools();
std::vector<Tool> stillTools();
std::vector<Tool> depthTools();
std::vector<Tool> filmTools();
std::vector<Tool> reelTools();
std::vector<Tool> filmStillTools();
std::vector<Tool> filmCheckTools();
std::vector<Tool> exportTools();
std::vector<Tool> libraryTools();
std::vector<Tool> sheetTools();
std::vector<Tool> checkTools();
std::vector<Tool> kitTools();
std::vector<Tool> importTools();
std::vector<Tool> prepareTools();
std::vector<Tool> packageTools();
std::vector<Tool> surveyTools();
std::vector<Tool> reviewTools();
std::vector<Tool> routeTools();
std::vector<Tool> documentTools();
std::vector<Tool> lightingTools();
std::vector<Tool> viewTools();
std::vector<Tool> laneTools();
std::vector<Tool> takeTools();
std::vector<Tool> historyTools();
std::vector<Tool> projectTools();
std::vector<Tool> machineTools();

}  // namespace backlot::tools
