namespace element_type_lists {
using AllIeeeFloat = TypeList<float, double, MLFloat16>;
#if !defined(DISABLE_FLOAT8_TYPES)
using AllMovable = boost::mp11::mp_push_back<AllIeeeFloat, int64_t, Float8E5M2>;
#else
using AllMovable = boost::mp11::mp_push_back<AllIeeeFloat, int64_t>;
#endif
}  // namespace element_type_lists
