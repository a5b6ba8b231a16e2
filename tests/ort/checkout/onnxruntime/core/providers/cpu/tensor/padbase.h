#pragma once

template <typename Node>
bool PadsAreAnInput(const Node& node) {
  return node.SinceVersion() >= 11;
}

#define STARTING_AT(builder, version) builder.SinceVersion(version)
