#include "render/material_outputs.h"

namespace backlot::render {

MaterialOutputs::MaterialOutputs(const shader::Machine& machine)
    : machine_(machine), color_(machine.output("out_baseColor")), emission_(machine.output("out_emission")) {
  for (size_t i = 0; i < numbers_.size(); ++i) {
    const shader::Port* input = machine.input(kMaterialNumbers[i].input);
    const shader::Port& output = machine.output(kMaterialNumbers[i].output);
    if (input == nullptr || input->rows != output.rows) numbers_[i] = &output;
  }
}

void MaterialOutputs::get(int lane, surface::Principled& inputs) const {
  inputs.baseColor = glm::clamp(machine_.get<3>(color_, lane), 0.0F, 1.0F);
  inputs.emissionColor = glm::clamp(machine_.get<3>(emission_, lane), 0.0F, 1e6F);
  inputs.emissionStrength = largest(inputs.emissionColor) > 0 ? 1 : 0;
  for (size_t i = 0; i < numbers_.size(); ++i) {
    const MaterialNumber& number = kMaterialNumbers[i];
    if (numbers_[i] != nullptr)
      inputs.*number.field = glm::clamp(machine_.get(*numbers_[i], lane).x, number.least, number.most);
  }
}

bool setsTransmission(const shader::Shader& shader) {
  return portIn(shader.program->outputs, "out_transmission")->rows !=
         portIn(shader.program->inputs, "in_transmission")->rows;
}

}  // namespace backlot::render
