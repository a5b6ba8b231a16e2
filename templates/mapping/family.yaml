# The broadcasting map kernel and the type conversions. It has no operators of its own.
operators: {}
