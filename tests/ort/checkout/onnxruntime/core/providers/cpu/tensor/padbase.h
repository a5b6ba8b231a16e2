#pragma once

template <typename Node>
bool PadsAreAnInput(const Node& node) {
  return node.SinceVersion() >= 11;
}
