"""As much of the C++ preprocessor as it takes to find macro calls and keep their source spans."""
