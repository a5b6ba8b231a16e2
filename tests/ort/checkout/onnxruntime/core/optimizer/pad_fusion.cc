bool CanFuse(const Node& pad, const Node& next) {
  // graph_utils::IsSupportedOptypeVersionAndDomain(pad, "Pad", {2})
  return graph_utils::IsSupportedOptypeVersionAndDomain(pad, "Pad", {13, 18, 19}) &&
         graph_utils::IsSupportedOptypeVersionAndDomain(next, "Elu", {6, 22});
}
