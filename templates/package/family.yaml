# The files that every generated package has. It implements no operator.
operators: {}
