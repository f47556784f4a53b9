#pragma once

#include "balmer/model/light.hpp"
#include "balmer/model/material.hpp"

namespace balmer::model {

// For showing to people.
const char* type_name(const Material& material);
const char* type_name(const Light& light);

}  // namespace balmer::model
