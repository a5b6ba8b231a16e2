const std::vector<MLDataType>& DataTypeImpl::AllMovableTensorTypes() {
  static std::vector<MLDataType> types = GetTensorTypesFromTypeList<element_type_lists::AllMovable>();
  return types;
}
